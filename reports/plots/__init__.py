"""One module for each kind of answer, named after it, which draws from the answer alone.

It has `draw(answer, ax)` for the main panel. It may also have `size(answer)`, the inches that it needs, and
`compose(answer, figure)`, which lays out several panels and returns the main one's axes. Designers' text goes through
`style.label` or `style.literal`.
"""
