/* The twins of loops.rs, as a C programmer would write them. The test defines the ports. */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef short i16;
typedef int i32;

enum { COUNT = 40, FRAMES = 60, MAP_COLUMNS = 64 };

typedef struct {
    i32 x, y, dx, dy;
    u16 tile;
    i16 width, height;
    u8 timer, is_visible;
} Actor;

typedef struct {
    i16 y;
    u16 link, tile;
    i16 x;
} Sprite;

static const u8 MAP[MAP_COLUMNS * 16] = {[12 * MAP_COLUMNS ... 16 * MAP_COLUMNS - 1] = 1};

static inline i16 pixel(i32 position) { return position >> 16; }

static void cast(Actor *actors) {
    for (i32 n = 0; n < COUNT; n++)
        actors[n] = (Actor){n * 11 << 16, (n & 7) << 20, (n - 20) * 4096, 0, n, 16, 24, 0, (n & 7) != 3};
}

__attribute__((noipa)) static u16 update(Actor *actor, u32 count) {
    u16 landings = 0;
    for (Actor *end = actor + count; actor != end; actor++) {
        actor->dy += 0x4000;
        if (actor->dy > 0x60000) actor->dy = 0x60000;
        actor->x += actor->dx;
        actor->y += actor->dy;
        u32 column = pixel(actor->x) >> 4 & 63, row = pixel(actor->y) >> 4 & 15;
        if (MAP[row * MAP_COLUMNS + column]) {
            actor->dy = -0x40000;
            landings++;
        }
        if (++actor->timer == 6) {
            actor->timer = 0;
            actor->tile ^= 4;
        }
    }
    return landings;
}

__attribute__((noipa)) static u16 draw(const Actor *actor, u32 actors, Sprite *sprite, i16 camera) {
    u16 count = 0;
    const Sprite *last = sprite + COUNT;
    for (const Actor *end = actor + actors; actor != end; actor++) {
        i16 x = pixel(actor->x) - camera, y = pixel(actor->y);
        if (actor->is_visible && x > (i16)-actor->width && x < 320 && y < 224) {
            if (sprite == last) break;
            count++;
            *sprite++ = (Sprite){y + 128, 0x0600 | count, actor->tile * 6, x + 128};
        }
    }
    return count;
}

__attribute__((noipa)) static u16 collide(const Actor *a, u32 count) {
    u16 hits = 0;
    for (const Actor *end = a + count; a != end; a++) {
        i16 left = pixel(a->x), top = pixel(a->y), right = left + a->width, bottom = top + a->height;
        for (const Actor *b = a + 1; b != end; b++)
            if (pixel(b->x) < right && left < (i16)(pixel(b->x) + b->width) && pixel(b->y) < bottom &&
                top < (i16)(pixel(b->y) + b->height))
                hits++;
    }
    return hits;
}

void __m68k_rt_start_machine(void) {}
void __m68k_rt_handle_exception(void) {}

void __m68k_rt_main(void) {
    u16 check = *(volatile u16 *)CHECK_PORT;
    Actor actors[COUNT];
    Sprite sprites[COUNT];
    u32 sum = 0;
    cast(actors);
    for (u16 frame = 0; frame < FRAMES; frame++)
        sum += check == 0 ? update(actors, COUNT) : check == 1 ? draw(actors, COUNT, sprites, frame) : collide(actors, COUNT);
    *(volatile u32 *)RESULT_PORT = sum;
}
