// Converts between Python's values and C's.
#include <stdarg.h>

#include "glue.h"

#define MAX_FIELDS 16

const mp_obj_t *items_of(mp_obj_t sequence, size_t count) {
    size_t length;
    mp_obj_t *items;
    mp_obj_get_array(sequence, &length, &items);
    if (length != count) {
        mp_raise_ValueError(count == 2 ? "expected a pair of numbers" : "wrong number of items");
    }
    return items;
}

static mp_int_t int_between(mp_obj_t value, mp_int_t min, mp_int_t max) {
    // Compared by Python, since converting would cut a long integer short.
    if (mp_binary_op(MP_BINARY_OP_LESS, value, MP_OBJ_NEW_SMALL_INT(min)) == mp_const_true ||
        mp_binary_op(MP_BINARY_OP_MORE, value, MP_OBJ_NEW_SMALL_INT(max)) == mp_const_true) {
        mp_raise_ValueError("a tile, a cell, a size or a count is negative or too large");
    }
    return mp_obj_get_int(value);
}

static void from_python(char type, mp_obj_t value, void *place) {
    tbVec2 *vector = place;
    tbCell *cell = place;
    switch (type) {
    case 'f':
        mp_binary_set_val_array('f', place, 0, value);
        break;
    case 'v':
        unpack_tuple(value, "ff", &vector->x, &vector->y);
        break;
    case 'c':
        cell->column = int_between(items_of(value, 2)[0], 0, UINT16_MAX);
        cell->row = int_between(items_of(value, 2)[1], 0, UINT16_MAX);
        break;
    case 'u':
        *(uint32_t *)place = mp_obj_get_int_truncated(value);
        break;
    case 'H':
        *(uint16_t *)place = int_between(value, 0, UINT16_MAX);
        break;
    case 'B':
        *(uint8_t *)place = int_between(value, 0, UINT8_MAX);
        break;
    default:
        *(bool *)place = mp_obj_is_true(value);
    }
}

static mp_obj_t to_python(char type, void *place) {
    const tbVec2 *vector = place;
    const tbCell *cell = place;
    switch (type) {
    case 'f':
        return mp_binary_get_val_array('f', place, 0);
    case 'v':
        return pack("ff", &vector->x, &vector->y);
    case 'c':
        return cell->column < 0 ? mp_const_none : pack("uu", &cell->column, &cell->row);
    case 'u':
        return mp_obj_new_int_from_uint(*(uint32_t *)place);
    case 'U':
        return pack("uu", place, (uint32_t *)place + 1);
    case 'z':
        return mp_obj_new_int_from_uint(*(size_t *)place);
    case 'B':
        return MP_OBJ_NEW_SMALL_INT(*(uint8_t *)place);
    default:
        return mp_obj_new_bool(*(bool *)place);
    }
}

static void unpack_list(const mp_obj_t *values, const char *format, va_list places) {
    while (*format != '\0') {
        from_python(*format++, *values++, va_arg(places, void *));
    }
}

void unpack(const mp_obj_t *values, const char *format, ...) {
    va_list places;
    va_start(places, format);
    unpack_list(values, format, places);
    va_end(places);
}

void unpack_tuple(mp_obj_t tuple, const char *format, ...) {
    const mp_obj_t *values = items_of(tuple, strlen(format));
    va_list places;
    va_start(places, format);
    unpack_list(values, format, places);
    va_end(places);
}

mp_obj_t pack(const char *format, ...) {
    mp_obj_t items[MAX_FIELDS];
    size_t count = 0;
    va_list places;
    va_start(places, format);
    for (; format[count] != '\0'; count++) {
        items[count] = to_python(format[count], va_arg(places, void *));
    }
    va_end(places);
    return mp_obj_new_tuple(count, items);
}

mp_obj_t pick(mp_obj_t index, const char *format, ...) {
    size_t wanted = int_between(index, 0, strlen(format) - 1);
    va_list places;
    va_start(places, format);
    void *place = va_arg(places, void *);
    for (size_t skipped = 0; skipped < wanted; skipped++) {
        place = va_arg(places, void *);
    }
    va_end(places);
    return to_python(format[wanted], place);
}

tbGeometry geometry_of(mp_obj_t outline) {
    const mp_obj_t *items = items_of(outline, 7);
    tbGeometry geometry = tbMakeCircle(0);
    unpack(items, "uvfvf", &geometry.kind, &geometry.offset, &geometry.angle, &geometry.size,
           &geometry.radius);
    unpack_tuple(items[5], "vv", &geometry.ends[0], &geometry.ends[1]);
    mp_obj_t *pairs;
    mp_obj_get_array(items[6], &geometry.pointCount, &pairs);
    tbVec2 *points = m_new(tbVec2, geometry.pointCount);
    for (size_t index = 0; index < geometry.pointCount; index++) {
        unpack(&pairs[index], "v", &points[index]);
    }
    geometry.points = points;
    return geometry;
}
