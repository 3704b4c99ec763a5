// How near each upscaler comes to a known truth, and a sheet of real crops to judge by eye.
#include "bench.h"

#include "art/truth.h"
#include "base/numbers.h"
#include "base/phrase.h"
#include "record/replay.h"

typedef enum { PEER_NEAREST, PEER_XBRZ, PEER_HQX, PEER_XBR, PEER_COUNT } Peer;

enum { CROP_WIDTH = 80, CROP_HEIGHT = 50, CROPS = 4, VBLS_BETWEEN_CROPS = 600 };

static bool run_peer(Peer peer, const Bitmap *art, const char *folder, Bitmap *large,
                     Error *error) {
    static const char *const filters[PEER_COUNT] = {"scale=4*iw:4*ih:flags=neighbor", NULL, "hqx=4",
                                                    "xbr=4"};
    Phrase in = phrase_of("%s/in.png", folder), out = phrase_of("%s/peer.png", folder);
    return bitmap_write_png(art, in.text, error) &&
           bench_spawn(filters[peer] ? (const char *[]){"ffmpeg", "-y", "-i", in.text, "-vf",
                                                        filters[peer], out.text, NULL}
                                     : (const char *[]){"xbrzscale", "4", in.text, out.text, NULL},
                       error) &&
           bitmap_read_png(large, out.text, error);
}

bool bench_truth(const Subject *subject, Error *error) {
    bool done = true;
    printf("  %-18s %8s %8s %9s %8s %8s   (PSNR in dB)\n", "", "ours", "nearest", "xbrzscale",
           "hqx", "xbr");
    for (TruthKind kind = 0; done && kind < TRUTH_COUNT; kind++) {
        Bitmap truth, art;
        truth_make(kind, &truth, &art);
        Bitmap large = truth_upscale(&art, TRUTH_SCALE);
        printf("  %-18s %8.2f", truth_names[kind], truth_compare(&truth, &large));
        for (Peer peer = 0; done && peer < PEER_COUNT; peer++) {
            bitmap_free(&large);
            if ((done = run_peer(peer, &art, subject->folder, &large, error)))
                printf(" %*.2f", peer == PEER_XBRZ ? 9 : 8, truth_compare(&truth, &large));
        }
        putchar('\n');
        bitmap_free(&large);
        bitmap_free(&truth);
        bitmap_free(&art);
    }
    return done;
}

// The part in which the colour changes most often.
static Bitmap busiest_part(const Image *picture) {
    Bitmap whole = {(Colour *)picture->pixels, picture->width, picture->height, picture->width},
           best = {0};
    int most = -1;
    for (int top = 0; top + CROP_HEIGHT <= whole.height; top += CROP_HEIGHT / 2) {
        for (int left = 0; left + CROP_WIDTH <= whole.width; left += CROP_WIDTH / 2) {
            Bitmap part =
                bitmap_part(&whole, (Box){left, top, left + CROP_WIDTH, top + CROP_HEIGHT});
            int changes = 0;
            for (int y = 0; y < CROP_HEIGHT; y++)
                for (int x = 1; x < CROP_WIDTH; x++)
                    changes += bitmap_row(&part, y)[x] != bitmap_row(&part, y)[x - 1];
            best = changes > most ? part : best;
            most = max_int(most, changes);
        }
    }
    return best;
}

static bool add_crop(const Bitmap *sheet, int row, const Image *picture, const char *folder,
                     Error *error) {
    Bitmap part = busiest_part(picture), crop = {0}, large[3] = {0};
    bool done = bitmap_duplicate(&crop, &part, error) &&
                run_peer(PEER_NEAREST, &crop, folder, &large[0], error) &&
                run_peer(PEER_XBRZ, &crop, folder, &large[1], error);
    if (done)
        large[2] = truth_upscale(&crop, TRUTH_SCALE);
    for (int i = 0; i < COUNT_OF(large); i++) {
        int width = large[i].width, height = large[i].height;
        Bitmap place =
            bitmap_part(sheet, (Box){i * width, row * height, (i + 1) * width, (row + 1) * height});
        bitmap_copy(&large[i], &place);
        bitmap_free(&large[i]);
    }
    bitmap_free(&crop);
    return done;
}

bool bench_crops(const Subject *subject, Error *error) {
    Bitmap sheet = {0};
    Source *source = replay_open(subject->recording, error);
    Phrase path = phrase_of(BUILD "/crops-%s.png", subject->name);
    bool done = source && bitmap_resize(&sheet, 3 * CROP_WIDTH * TRUTH_SCALE,
                                        CROPS * CROP_HEIGHT * TRUTH_SCALE, error);
    for (int row = 0; done && row < CROPS; row++) {
        Tick tick;
        done = replay_seek(source, 150 + row * VBLS_BETWEEN_CROPS, error) &&
               source->next(source, NULL, 0, &tick, error) == SOURCE_TICK &&
               add_crop(&sheet, row, tick.frame->picture, subject->folder, error);
    }
    if ((done = done && bitmap_write_png(&sheet, path.text, error)))
        printf("  %s has the original, xbrzscale's and ours\n", path.text);
    bitmap_free(&sheet);
    source_close(source);
    return done;
}
