// The comparison that the port is held to misses nothing.
#include "support/test.h"

#include "gatecrash/frame_match.h"

typedef struct {
    const char *name;
    size_t offset;
} Field;

#define FIELD(type, name, part) {#name, offsetof(type, name) + (part)}
#define ONE(name) FIELD(Quad, name, 0)
#define PAIR(name) ONE(name), FIELD(Quad, name, sizeof(float))

static const Field quad_fields[] = {ONE(id),
                                    PAIR(anchor),
                                    PAIR(origin),
                                    PAIR(size),
                                    ONE(clip.left),
                                    ONE(clip.top),
                                    ONE(clip.right),
                                    ONE(clip.bottom),
                                    PAIR(source),
                                    PAIR(wrap),
                                    PAIR(phase),
                                    PAIR(parallax),
                                    ONE(camera),
                                    ONE(motion),
                                    ONE(flags),
                                    ONE(palette),
                                    ONE(ink),
                                    ONE(alpha),
                                    ONE(alpha_test),
                                    ONE(tint),
                                    ONE(channel.handle),
                                    ONE(channel.generation),
                                    PAIR(channel.target.offset),
                                    ONE(channel.target.scale),
                                    ONE(channel.target.tint),
                                    ONE(channel.target.alpha),
                                    ONE(channel.duration),
                                    ONE(channel.easing)};

static Frame frame_of(const Quad *quads, int count) {
    static const Colour palette[] = {0xff000000, 0xff222222};
    return (Frame){.scene = {320, 200, palette[0], palette, 2, quads, count}};
}

static void assert_difference(FrameMatch *match, Frame a, Frame b, const char *wanted) {
    const char *found = frame_difference(match, &a, &b);
    assert_string_equal(found ? found : "none", wanted);
}

static void any_change_to_a_quad_is_named(void **state) {
    (void)state;
    Quad quad = quad_at(NULL, 0, 0);
    quad.id = quad.channel.handle = quad.channel.generation = 4;
    FrameMatch match = {0};
    assert_difference(&match, frame_of(&quad, 1), frame_of(&quad, 1), "none");
    for (size_t field = 0; field < sizeof quad_fields / sizeof quad_fields[0]; field++) {
        Quad changed = quad;
        ((uint8_t *)&changed)[quad_fields[field].offset] ^= 1;
        assert_difference(&match, frame_of(&quad, 1), frame_of(&changed, 1),
                          quad_fields[field].name);
    }
    Quad drawn = quad, surrounded = quad;
    drawn.image = surrounded.context = image_create(IMAGE_INDEXED, 1, 1, "\1");
    assert_difference(&match, frame_of(&quad, 1), frame_of(&drawn, 1), "image");
    assert_difference(&match, frame_of(&quad, 1), frame_of(&surrounded, 1), "context");
    image_release(drawn.image);
    frame_match_free(&match);
}

static void any_change_to_a_frame_is_named(void **state) {
    (void)state;
    Quad quad = quad_at(NULL, 0, 0);
    Frame frame = frame_of(&quad, 1), cut = frame, filmed = frame, scrolled = frame, faded = frame;
    cut.cut = filmed.cameras[1].present = true;
    scrolled.cameras[0].position.y = 1;
    faded.scene.palette = (const Colour[]){0xff000000, 0xff000000};
    FrameMatch match = {0};
    assert_difference(&match, frame, cut, "cut");
    assert_difference(&match, frame, filmed, "cameras[camera].present");
    assert_difference(&match, frame, scrolled, "cameras[camera].position");
    assert_difference(&match, frame, faded, "scene.palette[index]");
    assert_difference(&match, frame, frame_of(&quad, 0), "scene.quad_count");
}

static void identities_are_renamed_one_to_one(void **state) {
    (void)state;
    static const struct {
        uint64_t a, b;
        const char *difference;
    } pairs[] = {{1, 7, "none"}, {2, 8, "none"}, {1, 7, "none"}, {0, 0, "none"},
                 {1, 9, "id"},   {3, 8, "id"},   {4, 0, "id"},   {0, 5, "id"}};
    FrameMatch match = {0};
    for (size_t pair = 0; pair < sizeof pairs / sizeof pairs[0]; pair++) {
        Quad a = {.id = pairs[pair].a}, b = {.id = pairs[pair].b};
        assert_difference(&match, frame_of(&a, 1), frame_of(&b, 1), pairs[pair].difference);
    }
    frame_match_free(&match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_change_to_a_quad_is_named),
        cmocka_unit_test(any_change_to_a_frame_is_named),
        cmocka_unit_test(identities_are_renamed_one_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
