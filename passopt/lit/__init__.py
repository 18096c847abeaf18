"""`passopt-lit`: files with RUN and CHECK lines, run in warm worker processes."""
