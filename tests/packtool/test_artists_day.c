// Painting on atlases, finding a thing's file, and being told how much is done.
#include "packtool/paint_rig.h"

#include "tools/packtool/check.h"
#include "tools/packtool/figures.h"
#include "tools/packtool/pick.h"

#include <unistd.h>

static void an_atlas_is_painted_where_it_lies(void **state) {
    (void)state;
    dump();
    repaint("sheets/sprites-001.png", flat);
    open_packs((const char *[]){scratch_path(rig.folder)}, 1);
    for (int is_shipped = 0; is_shipped < 2; is_shipped++) {
        for (int i = 0; i < 3; i++) {
            put(rig.figures[i], 0, 0);
            draw();
            assert_painted(rig.figures[i], (Point){0}, flat, rig.figures[i], NULL, (Point){0});
        }
        dump();
        assert_int_equal(ship(), 3);
    }
    repaint_image("sprites", rig.figures[1], blue);
    ship();
    put(rig.figures[1], 0, 0);
    draw();
    assert_painted(rig.figures[1], (Point){0}, blue, rig.figures[1], NULL, (Point){0});
}

static Pick pick_at(const Frame *frame, int x, int y) {
    Pick pick;
    assert_true(pack_pick(scratch_path(rig.folder), frame, (Point){x, y}, NULL, &quiet_listener,
                          &pick, &error));
    return pick;
}

static void assert_file_of(Pick pick, const char *folder, const Image *image, bool was_dumped) {
    char name[64];
    snprintf(name, sizeof name, "%s/%016" PRIx64 ".png", folder, image->key);
    assert_string_equal(pick.file, name);
    assert_int_equal(pick.was_dumped, was_dumped);
    assert_int_equal(access(in_pack(name), R_OK), 0);
}

static void a_pick_dumps_what_is_missing_and_then_finds_the_paint(void **state) {
    (void)state;
    int solid = 0;
    while (!value_at(rig.figures[0], solid, 0))
        solid++;
    put_level(0, 0, 0);
    put(rig.figures[0], 30, 20);
    const Frame *frame = finish_frame(500);
    assert_file_of(pick_at(frame, 30 + solid, 20), "sprites", rig.figures[0], true);
    assert_file_of(pick_at(frame, 30 + solid, 20), "sprites", rig.figures[0], false);
    assert_file_of(pick_at(frame, 2, 2), "tiles", rig.sky, true);
    assert_string_equal(pick_at(frame, 2, 2).map, "sheets/map-001.png");
    repaint("sheets/map-001.png", sunset);
    assert_string_equal(pick_at(frame, 2, 2).file, "sheets/map-001.png");
    add_backdrop(red);
    assert_string_equal(pick_at(frame, 2, 60).file, "sheets/map-001.png");
}

static void a_pick_of_found_scenery_is_its_map(void **state) {
    (void)state;
    rig.is_found = true;
    put_level(0, 0, 0);
    const Frame *frame = finish_frame(0);
    for (int is_again = 0; is_again < 2; is_again++) {
        Pick pick = pick_at(frame, 50, 60);
        assert_string_equal(pick.file, "sheets/map-001.png");
        assert_int_equal(pick.was_dumped, !is_again);
    }
    put(rig.figures[0], 0, 0);
    assert_false(pack_pick(scratch_path(rig.folder), finish_frame(0), (Point){50, 50}, NULL,
                           &quiet_listener, &(Pick){0}, &error));
}

static int own_work_in(MotionClass motion) {
    Verdict verdict;
    assert_true(pack_check(scratch_path(rig.folder),
                           &(CheckOptions){.recording = &(Run){{.next = next}}.source},
                           &quiet_listener, &verdict, &error));
    Coverage coverage = verdict.coverage[motion];
    verdict_free(&verdict);
    return (int)lround(100.0 * (double)coverage.painted_pixels / (double)coverage.pixels);
}

static void only_paint_counts_as_the_artists_work(void **state) {
    (void)state;
    dump();
    assert_true(pack_upscale(scratch_path(rig.folder), &(UpscaleOptions){2}, &quiet_listener,
                             &(Tally){0}, &error));
    assert_int_equal(own_work_in(CLASS_OBJECT) + own_work_in(CLASS_TERRAIN), 0);
    repaint_image("sprites", rig.figures[0], red);
    assert_in_range(own_work_in(CLASS_OBJECT), 30, 37);
    repaint("sheets/map-001.png", sunset);
    assert_in_range(own_work_in(CLASS_TERRAIN), 97, 100);
    assert_int_equal(own_work_in(CLASS_HUD), 0);
}

static void cuts_of_one_pose_are_told_from_other_poses(void **state) {
    (void)state;
    uint8_t frayed[SIDE][SIDE + 2];
    for (int y = 0; y < SIDE; y++) {
        frayed[y][0] = frayed[y][1] = y % 2 ? SKY : IMAGE_CLEAR;
        memcpy(frayed[y] + 2, rig.figures[0]->pixels + (ptrdiff_t)y * SIDE, SIDE);
    }
    assert_true(are_one_pose(rig.figures[0], image_of(SIDE + 2, SIDE, *frayed)));
    assert_true(are_one_pose(image_of(SIDE + 2, SIDE, *frayed), rig.figures[0]));
    memset(frayed[8], COLOURS - 1, SIDE);
    assert_false(are_one_pose(rig.figures[0], image_of(SIDE + 2, SIDE, *frayed)));
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(an_atlas_is_painted_where_it_lies),
                                       TEST(a_pick_dumps_what_is_missing_and_then_finds_the_paint),
                                       TEST(a_pick_of_found_scenery_is_its_map),
                                       TEST(only_paint_counts_as_the_artists_work),
                                       TEST(cuts_of_one_pose_are_told_from_other_poses)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
