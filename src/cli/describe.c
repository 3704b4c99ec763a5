// Usage: describe TEMPLATE OUTPUT. The build runs this to make the man page and the completion.
#include "cli/describe.h"

#include "base/numbers.h"
#include "base/output.h"
#include "cli/console.h"

#include <string.h>

enum { LARGEST_TEMPLATE = 1 << 16 };

static const struct {
    const char *mark;
    void (*print)(FILE *stream);
} parts[] = {{"@TITLE@", manual_print_title},       {"@COMMANDS@", manual_print_commands},
             {"@OPTIONS@", manual_print_options},   {"@KEYS@", manual_print_keys},
             {"@EXAMPLES@", manual_print_examples}, {"@BASH@", completion_print_bash},
             {"@FISH@", completion_print_fish},     {"@ZSH@", completion_print_zsh}};

static void print_line(const char *line, FILE *stream) {
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (strcmp(line, parts[i].mark) == 0) {
            parts[i].print(stream);
            return;
        }
    }
    fprintf(stream, "%s\n", line);
}

static bool fill_in(const char *template, const char *output, Error *error) {
    Buffer text = {0};
    Output file;
    bool opened = file_read(template, LARGEST_TEMPLATE, &text, error) &&
                  output_open(&file, output, &vouched_file, error);
    for (char *rest = (char *)text.bytes; opened && rest && *rest;)
        print_line(strsep(&rest, "\n"), file.stream);
    buffer_free(&text);
    return opened && output_commit(&file, error);
}

int main(int argc, char **argv) {
    Error error = {ERROR_USAGE, "name a template and an output"};
    if (argc == 3 && fill_in(argv[1], argv[2], &error))
        return 0;
    console_note("%s", error.message);
    return 1;
}
