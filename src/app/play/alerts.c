#include "app/play/alerts.h"

#include "app/phrase.h"

#include <string.h>

enum { LINE_LETTERS = 48 };

// The folders of a path would fill the window. Standard error has them.
static Phrase without_folders(const char *message) {
    Phrase short_one = {0};
    for (const char *word = message; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        const char *slash = memrchr(word, '/', length), *start = slash ? slash + 1 : word;
        phrase_add(&short_one, " ", "%.*s", (int)(word + length - start), start);
        word += length;
    }
    return short_one;
}

void alerts_post(Alerts *alerts, const char *message) {
    pthread_mutex_lock(&alerts->lock);
    if (!alerts->waiting.text[0])
        alerts->waiting = (PanelText){"Note"};
    panel_add_lines(&alerts->waiting, without_folders(message).text, LINE_LETTERS);
    pthread_mutex_unlock(&alerts->lock);
}

bool alerts_take(Alerts *alerts, PanelText *panel) {
    pthread_mutex_lock(&alerts->lock);
    bool any = alerts->waiting.text[0];
    if (any)
        *panel = alerts->waiting;
    alerts->waiting.text[0] = 0;
    pthread_mutex_unlock(&alerts->lock);
    return any;
}
