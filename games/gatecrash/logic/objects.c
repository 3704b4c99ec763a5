#include "logic/objects.h"

#include "logic/kinds.h"

// On the ST, a place where a debugger finds the object in A0.
#ifdef __m68k__
#define LANDMARK(label, object)                                                                    \
    do {                                                                                           \
        register Object *in_a0 __asm__("a0") = (object);                                           \
        __asm__ volatile(".globl " #label "\n" #label ": nop" : : "a"(in_a0) : "memory");          \
    } while (0)
#else
#define LANDMARK(label, object) (void)(object)
#endif

__attribute__((noinline)) Object *object_allocate(Pool *pool, Kind kind, Fixed x, Fixed y) {
    Object *object = pool->slots;
    while (object->kind != KIND_FREE)
        if (++object == pool->slots + OBJECT_LIMIT)
            return NULL;
    *object = (Object){.kind = kind, .health = kind_traits[kind].health};
    LANDMARK(object_allocated, object);
    object->x = object->centre_x = x;
    object->y = object->centre_y = y;
    object_show(object, 0);
    return object;
}

__attribute__((noinline)) void object_destroy(Object *object) {
    LANDMARK(object_destroyed, object);
    object->kind = KIND_FREE;
}

void pool_clear(Pool *pool) {
    FOR_EACH_OBJECT(object, pool) {
        object_destroy(object);
    }
}

void object_show(Object *object, int16_t frame) {
    const Traits *traits = &kind_traits[object->kind];
    object->frame = frame;
    object->sprite = traits->frames ? sprite_table[traits->sprite + frame] : NULL;
}

bool object_animate(Object *object) {
    bool wraps = object->frame + 1 >= kind_traits[object->kind].frames;
    object_show(object, wraps ? 0 : object->frame + 1);
    return wraps;
}
