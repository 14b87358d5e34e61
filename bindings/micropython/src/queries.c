// Lists, queries and the character mover.
#include "glue.h"

// Returns a list of `convert` of each item that `function` lists: it asks once for their count, and
// again for the items.
#define RETURN_LIST(Item, convert, function, ...)                                                  \
    size_t count;                                                                                  \
    check(world, function(__VA_ARGS__, NULL, 0, &count));                                          \
    Item *items = m_new(Item, count);                                                              \
    size_t capacity = count;                                                                       \
    check(world, function(__VA_ARGS__, items, capacity, &count));                                  \
    mp_obj_t list = mp_obj_new_list(0, NULL);                                                      \
    for (size_t index = 0; index < MIN(count, capacity); index++) {                                \
        mp_obj_list_append(list, convert(&items[index]));                                          \
    }                                                                                              \
    return list

#define PACK_ID(id) mp_obj_new_int_from_uint((id)->bits)

NATIVE(bodies) {
    tbWorld *world = world_in(args[0]);
    RETURN_LIST(tbBodyId, PACK_ID, tbWorld_GetBodies, world);
}

NATIVE(joints) {
    tbWorld *world = world_in(args[0]);
    RETURN_LIST(tbJointId, PACK_ID, tbWorld_GetJoints, world);
}

NATIVE(shapes) {
    tbWorld *world = world_in(args[0]);
    tbBodyId body;
    unpack(args + 1, "u", &body);
    RETURN_LIST(tbShapeId, PACK_ID, tbBody_GetShapes, world, body);
}

static mp_obj_t pack_contact(const tbContact *contact) {
    return pack("uuucvvvfb", &contact->shape, &contact->otherBody, &contact->otherShape,
                &contact->cell, &contact->point, &contact->normal, &contact->force,
                &contact->impulse, &contact->isEstimate);
}

NATIVE(contacts) {
    tbWorld *world = world_in(args[0]);
    tbBodyId body;
    unpack(args + 1, "u", &body);
    RETURN_LIST(tbContact, pack_contact, tbBody_GetContacts, world, body);
}

static tbQueryFilter filter_of(mp_obj_t values) {
    tbQueryFilter filter = tbDefaultQueryFilter();
    unpack_tuple(values, "uubb", &filter.mask, &filter.ignore, &filter.findSensors,
                 &filter.respectOneWay);
    return filter;
}

// Casts a ray if there is no outline.
NATIVE(cast) {
    tbWorld *world = world_in(args[0]);
    tbQueryFilter filter = filter_of(args[1]);
    tbVec2 origin, travel;
    unpack(args + 3, "vv", &origin, &travel);
    tbCastHit hit;
    if (args[2] == mp_const_none) {
        check(world, tbWorld_CastRay(world, origin, travel, &filter, &hit));
    } else {
        tbGeometry geometry = geometry_of(args[2]);
        check(world, tbWorld_CastShape(world, &geometry, origin, travel, &filter, &hit));
    }
    if (!hit.isHit) {
        return mp_const_none;
    }
    return pack("uucvvf", &hit.body, &hit.shape, &hit.cell, &hit.point, &hit.normal, &hit.fraction);
}

static mp_obj_t pack_overlap(const tbOverlap *overlap) { return PACK_ID(&overlap->shape); }

// Tests a point if there is no outline.
NATIVE(overlap) {
    tbWorld *world = world_in(args[0]);
    tbQueryFilter filter = filter_of(args[1]);
    tbVec2 point;
    unpack(args + 3, "v", &point);
    if (args[2] == mp_const_none) {
        RETURN_LIST(tbOverlap, pack_overlap, tbWorld_OverlapPoint, world, point, &filter);
    }
    tbGeometry geometry = geometry_of(args[2]);
    RETURN_LIST(tbOverlap, pack_overlap, tbWorld_OverlapShape, world, &geometry, point, &filter);
}

static mp_obj_t pack_surface(const tbSurface *surface) {
    if (!surface->isMet) {
        return mp_const_none;
    }
    return pack("uucvvf", &surface->body, &surface->shape, &surface->cell, &surface->point,
                &surface->normal, &surface->material.friction);
}

NATIVE(move_character) {
    tbWorld *world = world_in(args[0]);
    tbCharacter character = tbDefaultCharacter((tbBodyId){0});
    tbVec2 velocity;
    float seconds;
    unpack(args + 1, "uvfbffvff", &character.body, &velocity, &seconds, &character.dropThrough,
           &character.maxSlope, &character.stepHeight, &character.up, &character.mass,
           &character.pushForce);
    tbMovement moved;
    check(world, tbWorld_MoveCharacter(world, &character, velocity, seconds, &moved));
    mp_obj_t parts[] = {pack("vb", &moved.velocity, &moved.isSqueezed), pack_surface(&moved.floor),
                        pack_surface(&moved.wall), pack_surface(&moved.ceiling)};
    return mp_obj_new_tuple(4, parts);
}

const Export query_exports[] = {
    EXPORT(bodies, 1), LARGE(joints, 1),   EXPORT(shapes, 2),         EXPORT(contacts, 2),
    EXPORT(cast, 5),   EXPORT(overlap, 4), LARGE(move_character, 10), {0},
};
