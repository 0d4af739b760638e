"""The one engine that plays bouts and skirmishes: it runs to the next choice, lists the choices, and applies one."""
