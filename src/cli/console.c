#include "cli/console.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/phrase.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static const double terminal_period = 0.25, log_period = 5; // seconds

static atomic_bool interrupted;

static struct {
    bool is_terminal, line_is_open, shows_ends;
    double start, shown; // of this job, and of the last line
    int done, total;
    Phrase line;
} progress;

static void note_signal(int number) {
    (void)number;
    interrupted = true;
}

void console_open(void) {
    // Or the first file that is opened would take a closed stream's place, and get what is printed.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    progress.is_terminal = isatty(STDERR_FILENO);
    // A second one ends the program at once.
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        // One that is ignored, as under nohup, stays so.
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
    // A closed pipe or a full quota is then an error that a write reports.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void console_settle(void) {
    if (!progress.line_is_open)
        return;
    fputs("\r\033[K", stderr);
    progress.line_is_open = false;
}

// File names and profiles are not to steer the terminal.
static char harmless(char c) {
    return (unsigned char)c < ' ' && c != '\n' && c != '\t' ? '?' : c;
}

void console_note(const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *c = text; *c; c++)
        *c = harmless(*c);
    console_settle();
    fprintf(stderr, "burnish: %s\n", text);
}

static ssize_t write_text(void *context, const char *text, size_t size) {
    (void)context;
    console_settle();
    for (size_t i = 0; i < size; i++)
        putchar(harmless(text[i]));
    return (ssize_t)size;
}

FILE *console_open_text(bool as_json) {
    FILE *text =
        fopencookie(NULL, "w", (cookie_io_functions_t){.write = as_json ? NULL : write_text});
    if (text)
        setlinebuf(text);
    return text;
}

static Phrase describe(const char *stage, int done, int total, double seconds) {
    if (*stage)
        return total      ? phrase_of("%s %d of %d", stage, done, total)
               : done < 0 ? phrase_of("%s", stage)
                          : phrase_of("%s %d", stage, done);
    long left = lround(seconds * (total - done) / done);
    return phrase_of("%2.0f%% done, %ld:%02ld left", floor(100.0 * done / total), left / 60,
                     left % 60);
}

static void show(const char *stage, int done, int total) {
    double now = clock_now();
    if (!progress.start || total != progress.total || done < progress.done)
        progress.start = now;
    progress.shown = progress.shown ? progress.shown : now;
    progress.done = done;
    progress.total = total;
    bool is_due = now - progress.shown >= (progress.is_terminal ? terminal_period : log_period);
    if ((!*stage && !done) || !(is_due || (progress.shows_ends && done == total)))
        return;
    Phrase line = describe(stage, done, total, now - progress.start);
    if (strcmp(line.text, progress.line.text) == 0)
        return;
    console_settle();
    fprintf(stderr, "%s%s", line.text, progress.is_terminal ? "" : "\n");
    progress.line = line;
    progress.shown = now;
    progress.line_is_open = progress.is_terminal;
}

static bool on_progress(void *context, const char *stage, int done, int total, Error *error) {
    (void)context;
    if (stage)
        show(stage, done, total);
    return !interrupted || error_set(error, ERROR_INTERRUPTED, "interrupted");
}

static void on_note(void *context, const char *message) {
    (void)context;
    console_note("%s", message);
}

const Listener console_listener = {on_progress, on_note};

void console_show_stage_ends(void) {
    progress.shows_ends = true;
}
