#include "stream/command.h"

#include <string.h>

Command *command_add(CommandList *list, CommandKind kind, size_t extra) {
    size_t size = (sizeof(Command) + extra + _Alignof(Command) - 1) & ~(_Alignof(Command) - 1);
    if (size > list->capacity - list->size)
        return NULL;
    Command *command = (Command *)(list->bytes + list->size);
    memset(command, 0, sizeof *command);
    command->kind = kind;
    command->size = (uint32_t)size;
    list->size += size;
    return command;
}

const Command *command_next(const uint8_t *bytes, size_t size, size_t *offset) {
    if (*offset >= size)
        return NULL;
    const Command *command = (const Command *)(bytes + *offset);
    *offset += command->size;
    return command;
}
