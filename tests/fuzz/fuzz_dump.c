// What the pack tools keep for themselves. The input is a catalogue, a journal and a pack's ZIP.
#include "fuzz.h"

#include "pack/pack.h"
#include "tools/packtool/catalogue.h"
#include "tools/packtool/ledger.h"

#include <string.h>

static Error error;

static void ignore(void *context, const char *message) {
    (void)context, (void)message;
}

// What is read must be printed so that it reads again.
static void read_catalogue(const uint8_t *data, size_t size) {
    Catalogue first = {0}, second = {0};
    Buffer text = {0};
    buffer_append(&text, data, size);
    char *printed = size && catalogue_parse(&first, &text, &error) ? catalogue_print(&first) : NULL;
    if (printed &&
        !catalogue_parse(&second, &(Buffer){(uint8_t *)printed, strlen(printed)}, &error))
        abort();
    free(printed);
    buffer_free(&text);
    catalogue_free(&first);
    catalogue_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_catalogue(data, size);
    fuzz_write("art/" ORIGINALS "/written.txt", data, size);
    Ledger ledger = {0};
    if (ledger_read(&ledger, "art", &error))
        ledger_state(&ledger, ORIGINALS "/written.txt");
    ledger_close(&ledger);
    fuzz_write("./art.zip", data, size);
    pack_close(pack_open("art.zip", ignore, NULL, &error));
    return 0;
}
