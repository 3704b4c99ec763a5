#include "machine/st/model.h"

#include "base/file.h"

#include <jansson.h>
#include <string.h>

enum { LONGEST_STEM = 8 };

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
                              "_-!$%&'()^~";

bool model_boots_program(const StModel *model) {
    return strncmp(model->program, ST_BOOT_FOLDER "/", sizeof ST_BOOT_FOLDER) == 0;
}

void model_name_program(StModel *model, const char *file, bool is_in_boot_folder) {
    const char *name = basename(file), *ending = path_ending(name);
    char stem[LONGEST_STEM + 1] = "_";
    for (int i = 0; i < LONGEST_STEM && name + i < ending; i++)
        stem[i] = (char)(strchr(letters, name[i]) ? name[i] : '_');
    // From there TOS starts no other kind.
    if (is_in_boot_folder && !path_ends_with(name, ".prg"))
        ending = ".prg";
    snprintf(model->program, sizeof model->program, "%s%s%s",
             is_in_boot_folder ? ST_BOOT_FOLDER "/" : "", stem, ending);
}

// A file from elsewhere may say anything.
static bool take_program(StModel *model, const char *program) {
    model_name_program(model, program, strchr(program, '/'));
    return strcmp(model->program, program) == 0 && path_ends_with_any(program, "prg tos");
}

bool model_from_json(const json_t *json, StModel *model, Error *error) {
    int ste = 0, mono = 0, one_drive = 0, medium = 0, borders = 0, ram = ST_USUAL_RAM >> 10;
    const char *program = NULL;
    bool valid = json_unpack((json_t *)json, "{s?b s?b s?b s?b s?b s?i s?s}", "ste", &ste, "mono",
                             &mono, "one_drive", &one_drive, "medium", &medium, "borders", &borders,
                             "ram", &ram, "program", &program) == 0 &&
                 (ram == 512 || ram == 1024 || ram == 2048 || ram == 4096);
    *model = (StModel){ste, mono, one_drive, medium, borders, (uint32_t)ram << 10};
    return (valid && (!program || take_program(model, program))) ||
           error_set(error, ERROR_FORMAT, "the ST that the game ran on makes no sense");
}

static json_t *if_set(bool flag) {
    return flag ? json_true() : NULL;
}

json_t *model_to_json(const StModel *model) {
    bool has_usual_ram = !model->ram_size || model->ram_size == ST_USUAL_RAM;
    return json_pack("{so* so* so* so* so* so* ss*}", "ste", if_set(model->ste), "mono",
                     if_set(model->mono), "one_drive", if_set(model->one_drive), "medium",
                     if_set(model->medium), "borders", if_set(model->shows_borders), "ram",
                     has_usual_ram ? NULL : json_integer(model->ram_size >> 10), "program",
                     model->program[0] ? model->program : NULL);
}
