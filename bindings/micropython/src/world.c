// Worlds: stepping, the screen and saving.
#include "glue.h"

NATIVE(create_world) {
    mp_buffer_info_t bytes;
    mp_get_buffer_raise(args[0], &bytes, MP_BUFFER_RW);
    tbWorld *world;
    if (tbCreateWorld(bytes.buf, bytes.len, &world) != TB_OK || world != bytes.buf) {
        mp_raise_ValueError("a world needs a size of 1024 bytes or more");
    }
    return mp_const_none;
}

static tbSettings settings_of(tbWorld *world) {
    tbSettings settings;
    check(world, tbWorld_GetSettings(world, &settings));
    return settings;
}

// With None for `precise`, the other settings stay, such as those of a loaded world.
NATIVE(configure) {
    tbWorld *world = world_in(args[0]);
    tbSettings settings = args[1] == mp_const_none  ? settings_of(world)
                          : mp_obj_is_true(args[1]) ? tbPreciseSettings()
                                                    : tbDefaultSettings();
    unpack(args + 2, "bf", &settings.sleep, &settings.bounceThreshold);
    check(world, tbWorld_SetSettings(world, &settings));
    return mp_const_none;
}

NATIVE(setting) {
    tbSettings settings = settings_of(world_in(args[0]));
    bool is_precise = settings.velocitySweeps >= tbPreciseSettings().velocitySweeps;
    return pick(args[1], "bbf", &is_precise, &settings.sleep, &settings.bounceThreshold);
}

NATIVE(world_field) {
    tbWorld *world = world_in(args[0]);
    tbWorldInfo info;
    check(world, tbWorld_GetInfo(world, &info));
    return pick(args[1], "vzz", &info.gravity, &info.capacity, &info.used);
}

NATIVE(set_gravity) {
    tbWorld *world = world_in(args[0]);
    tbVec2 gravity;
    unpack(args + 1, "v", &gravity);
    check(world, tbWorld_SetGravity(world, gravity));
    return mp_const_none;
}

NATIVE(clear) {
    tbWorld *world = world_in(args[0]);
    check(world, tbWorld_Clear(world));
    return mp_const_none;
}

NATIVE(state_hash) {
    tbWorld *world = world_in(args[0]);
    uint64_t hash;
    check(world, tbWorld_GetStateHash(world, &hash));
    uint32_t high = hash >> 32, low = hash;
    return pack("uu", &high, &low);
}

// What the callbacks of a step share.
typedef struct {
    mp_obj_t judge;
    mp_obj_t events; // The world's list, which outlasts an exception.
    mp_obj_t exception;
} Step;

// An exception must not unwind through the engine, so the first is kept until the step is over.
static __attribute__((noinline)) void shielded(void (*call)(Step *, void *), Step *step,
                                               void *news) {
#ifdef __ARM_FP
    // Catching does not restore these registers, so have this function save them.
    __asm volatile("" ::: "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15");
#endif
    union {
        nlr_buf_t buffer;
        void *room[32]; // The firmware's build may save more registers than this one knows of.
    } handler;
    if (mp_fun_table.nlr_push(&handler.buffer) == 0) {
        call(step, news);
        mp_fun_table.nlr_pop();
    } else if (step->exception == MP_OBJ_NULL) {
        step->exception = handler.buffer.ret_val;
    }
}

static mp_obj_t pack_pair(const tbPair *pair) {
    return pack("uuuuUUcvvf", &pair->bodies[0], &pair->bodies[1], &pair->shapes[0],
                &pair->shapes[1], pair->bodyTags, pair->shapeTags, &pair->cell, &pair->point,
                &pair->normal, &pair->speed);
}

static void keep_event(Step *step, void *news) {
    const tbEvent *event = news;
    mp_obj_t parts[] = {pack_pair(&event->pair), pack("uf", &event->kind, &event->impulse)};
    mp_obj_list_append(step->events, mp_obj_new_tuple(2, parts));
}

typedef struct {
    tbApproach *approach;
    bool collides;
} Verdict;

static void ask_judge(Step *step, void *news) {
    Verdict *verdict = news;
    tbApproach *approach = verdict->approach;
    mp_obj_t parts[] = {pack_pair(&approach->pair),
                        pack("ff", &approach->friction, &approach->restitution)};
    unpack_tuple(mp_call_function_n_kw(step->judge, 2, 0, parts), "bff", &verdict->collides,
                 &approach->friction, &approach->restitution);
}

static void on_event(const tbEvent *event, void *step) {
    shielded(keep_event, step, (void *)event);
}

static bool on_approach(tbApproach *approach, void *step) {
    Verdict verdict = {approach, true};
    if (((Step *)step)->exception == MP_OBJ_NULL) {
        shielded(ask_judge, step, &verdict);
    }
    return verdict.collides;
}

NATIVE(step) {
    tbWorld *world = world_in(args[0]);
    float seconds;
    unpack(args + 1, "f", &seconds);
    Step shared = {args[2], args[3], MP_OBJ_NULL};
    tbListener listener = tbDefaultListener();
    listener.onEvent = on_event;
    listener.hook = shared.judge == mp_const_none ? NULL : on_approach;
    listener.context = &shared;
    check(world, tbWorld_StepWithListener(world, seconds, &listener, NULL));
    if (shared.exception != MP_OBJ_NULL) {
        nlr_raise(shared.exception);
    }
    return mp_const_none;
}

static mp_obj_t project(const mp_obj_t *args, tbResult (*list)(tbWorld *, const tbCamera *,
                                                               int16_t *, size_t, size_t *)) {
    tbWorld *world = world_in(args[0]);
    tbCamera camera = tbMakeCamera(0, 0, 0);
    unpack(args + 2, "HHfv", &camera.width, &camera.height, &camera.scale, &camera.center);
    mp_buffer_info_t values;
    mp_get_buffer_raise(args[1], &values, MP_BUFFER_WRITE);
    if (values.typecode != 'h') {
        mp_raise_TypeError("expected an array('h')");
    }
    size_t count;
    check(world, list(world, &camera, values.buf, values.len / sizeof(int16_t), &count));
    return mp_obj_new_int(count);
}

NATIVE(corners) { return project(args, tbWorld_GetCorners); }
NATIVE(poses) { return project(args, tbWorld_GetPoses); }

NATIVE(save) {
    tbWorld *world = world_in(args[0]);
    size_t size;
    check(world, tbWorld_GetSavedSize(world, &size));
    byte *bytes = m_malloc(size);
    check(world, tbWorld_Save(world, bytes, size, NULL));
    mp_obj_t saved = mp_obj_new_bytes(bytes, size);
    m_free(bytes);
    return saved;
}

NATIVE(load) {
    tbWorld *world = world_in(args[0]);
    mp_buffer_info_t saved;
    mp_get_buffer_raise(args[1], &saved, MP_BUFFER_READ);
    check(world, tbWorld_Load(world, saved.buf, saved.len));
    return mp_const_none;
}

const Export world_exports[] = {
    EXPORT(create_world, 1),
    EXPORT(configure, 4),
    EXPORT(setting, 2),
    EXPORT(world_field, 2),
    EXPORT(set_gravity, 2),
    EXPORT(clear, 1),
    EXPORT(state_hash, 1),
    EXPORT(step, 4),
    EXPORT(corners, 6),
    EXPORT(poses, 6),
    LARGE(save, 1),
    LARGE(load, 2),
    {0},
};
