# The installed program and library.
