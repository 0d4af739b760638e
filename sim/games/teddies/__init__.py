"""Tiny Teddies Go To War!"""
