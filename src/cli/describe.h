// What takes the place of each marked line in a template.
#pragma once

#include <stdio.h>

// manual.c
void manual_print_title(FILE *stream);
void manual_print_commands(FILE *stream);
void manual_print_options(FILE *stream);
void manual_print_keys(FILE *stream);
void manual_print_examples(FILE *stream);

// completion.c
void completion_print_bash(FILE *stream);
void completion_print_fish(FILE *stream);
void completion_print_zsh(FILE *stream);
