// What the parts of the native module share.
//
// The module is a thin layer of private functions, on which the classes in Python are built. Each
// takes a world's buffer first, so the buffer is reachable for as long as a call uses it.
#ifndef GLUE_H
#define GLUE_H

#include <string.h>

#include "py/dynruntime.h"
#include "tumblebox.h"

#define NATIVE(name) static mp_obj_t name(size_t arg_count, const mp_obj_t *args)

typedef struct {
    const char *name;
    mp_obj_fun_builtin_var_t object;
} Export;

#define FUNCTION(function, count)                                                                  \
    {                                                                                              \
        {&mp_type_fun_builtin_var}, MP_OBJ_FUN_MAKE_SIG(count, count, false), { function }         \
    }

// A row of a table of exports, which ends in a row without a name.
#define EXPORT(function, count) {#function, FUNCTION(function, count)}

// The whole engine is larger than the RP2040's heap, so its module has only stand-ins for these.
#if IS_REDUCED
#define LARGE(function, count) {#function, FUNCTION(0 ? function : left_out, count)}
#else
#define LARGE EXPORT
#endif
mp_obj_t left_out(size_t arg_count, const mp_obj_t *args);

extern const Export world_exports[], body_exports[], query_exports[];

tbWorld *world_in(mp_obj_t buffer);
// Raises the engine's message, unless the result is TB_OK.
void check(tbWorld *world, tbResult result);

// These take a pointer for each letter of the format:
//
//   f float      v tbVec2     c tbCell    u uint32_t or an id    U two of those
//   z size_t     H uint16_t   B uint8_t   b bool
//
// The Pico 2's firmware passes floats in other registers than a native module does. So no float
// goes to or from the firmware by value, but only through these, in memory.
void unpack(const mp_obj_t *values, const char *format, ...);
// The same for a tuple with an item for each letter.
void unpack_tuple(mp_obj_t tuple, const char *format, ...);
mp_obj_t pack(const char *format, ...);
// One item of what `pack` would give, without making the others.
mp_obj_t pick(mp_obj_t index, const char *format, ...);

// The items of a tuple or a list, which must have so many.
const mp_obj_t *items_of(mp_obj_t sequence, size_t count);
// Its points are on the heap, and live for as long as the result is on the stack.
tbGeometry geometry_of(mp_obj_t outline);

#endif
