// make_prg GAME.elf GAME.prg SYMBOLS.lua
// Turns a 68000 ELF, linked at 0 with --emit-relocs, into a TOS program and a table of symbols.
#include <elf.h>
#include <endian.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ELF_LIMIT = 8 << 20, PRG_MAGIC = 0x601A, FAST_LOAD = 1, LONGEST_HOP = 254 };

static union {
    Elf32_Ehdr header;
    uint8_t bytes[ELF_LIMIT];
} elf;
static size_t elf_size;

static const void *elf_at(uint32_t offset, uint32_t size) {
    if (offset > elf_size || size > elf_size - offset)
        errx(1, "the ELF is cut short");
    return elf.bytes + offset;
}

static void read_elf(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        err(1, "%s", path);
    elf_size = fread(elf.bytes, 1, ELF_LIMIT, file);
    fclose(file);
    if (memcmp(elf.bytes, ELFMAG, SELFMAG) != 0 || be16toh(elf.header.e_machine) != EM_68K)
        errx(1, "%s is not a 68000 ELF", path);
}

static const Elf32_Shdr *section_at(uint32_t index) {
    return elf_at(be32toh(elf.header.e_shoff) + index * sizeof(Elf32_Shdr), sizeof(Elf32_Shdr));
}

static uint32_t size_of(const Elf32_Shdr *section) {
    return be32toh(section->sh_size);
}

static const void *contents_of(const Elf32_Shdr *section) {
    return elf_at(be32toh(section->sh_offset), size_of(section));
}

static const Elf32_Shdr *section_named(const char *name) {
    const char *names = contents_of(section_at(be16toh(elf.header.e_shstrndx)));
    for (uint32_t index = 0; index < be16toh(elf.header.e_shnum); index++)
        if (strcmp(names + be32toh(section_at(index)->sh_name), name) == 0)
            return section_at(index);
    errx(1, "the ELF has no %s", name);
}

static void put(FILE *file, uint32_t value, int bytes) {
    while (bytes-- > 0)
        fputc((int)(value >> 8 * bytes & 0xFF), file);
}

// The first place as a long, and then a byte for the distance to each next one.
static void write_fixups(FILE *file, uint32_t text_size) {
    const Elf32_Shdr *section = section_named(".rela.text");
    const Elf32_Rela *relocations = contents_of(section);
    uint8_t *needs_fixup = calloc(text_size, 1);
    if (!needs_fixup)
        err(1, "calloc");
    for (size_t index = 0; index < size_of(section) / sizeof *relocations; index++) {
        uint32_t type = ELF32_R_TYPE(be32toh(relocations[index].r_info));
        uint32_t place = be32toh(relocations[index].r_offset);
        if (type == R_68K_32 && place < text_size && place % 2 == 0)
            needs_fixup[place] = 1;
        else if (type != R_68K_PC32 && type != R_68K_PC16 && type != R_68K_PC8)
            errx(1, "TOS cannot relocate type %u at 0x%X", type, place);
    }
    uint32_t previous = 0;
    for (uint32_t place = 2; place < text_size; place += 2) {
        if (!needs_fixup[place])
            continue;
        uint32_t distance = place - previous;
        for (; previous && distance > LONGEST_HOP; distance -= LONGEST_HOP)
            put(file, 1, 1);
        put(file, distance, previous ? 1 : 4);
        previous = place;
    }
    put(file, 0, previous ? 1 : 4);
    free(needs_fixup);
}

static void write_program(FILE *file) {
    const Elf32_Shdr *text = section_named(".text");
    put(file, PRG_MAGIC, 2);
    put(file, size_of(text), 4);
    put(file, 0, 4); // data
    put(file, 0, 4); // BSS
    put(file, 0, 4); // symbols
    put(file, 0, 4); // reserved
    put(file, FAST_LOAD, 4);
    put(file, 0, 2); // there are fixups
    fwrite(contents_of(text), 1, size_of(text), file);
    write_fixups(file, size_of(text));
}

static void write_symbols(FILE *file) {
    const Elf32_Shdr *table = section_named(".symtab");
    const Elf32_Sym *symbols = contents_of(table);
    const char *names = contents_of(section_named(".strtab"));
    fputs("-- Generated from gatecrash.elf: offsets from the start of the text.\nreturn {\n", file);
    for (size_t index = 0; index < size_of(table) / sizeof *symbols; index++)
        if (ELF32_ST_BIND(symbols[index].st_info) == STB_GLOBAL)
            fprintf(file, "  %s = 0x%X,\n", names + be32toh(symbols[index].st_name),
                    be32toh(symbols[index].st_value));
    fputs("}\n", file);
}

static void write_file(const char *path, void (*write)(FILE *file)) {
    FILE *file = fopen(path, "wb");
    if (!file)
        err(1, "%s", path);
    write(file);
    if (ferror(file) || fclose(file) != 0)
        err(1, "%s", path);
}

int main(int argc, char **argv) {
    if (argc != 4)
        errx(2, "usage: make_prg GAME.elf GAME.prg SYMBOLS.lua");
    read_elf(argv[1]);
    write_file(argv[2], write_program);
    write_file(argv[3], write_symbols);
    return 0;
}
