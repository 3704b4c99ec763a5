# Each stated limit, from just below and just above.
