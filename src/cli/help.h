#pragma once

#include "cli/options.h"

#include <stdio.h>

void help_print(FILE *stream);
void help_print_verb(const Verb *verb, FILE *stream);
// Ends the line. `indent` columns of it are taken already, and each further line begins with
// `margin`.
void help_print_wrapped(FILE *stream, const char *text, int indent, const char *margin);
