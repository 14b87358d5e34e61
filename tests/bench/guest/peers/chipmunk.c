/* Chipmunk, with its default ten sweeps. */
#include "peer.h"

#include <chipmunk/chipmunk.h>

/* Chipmunk's default of 0.1 is meant for pixels. This is Box2D's, in metres. */
static const float SLOP = 0.005f;
/* In seconds, as in Box2D and Tumblebox. */
static const float SLEEP_DELAY = 0.5f;

static cpSpace *space;

static cpBody *body_of(uint64_t handle) {
    return (cpBody *)(uintptr_t)handle;
}

void peer_create(float gravity, bool sleep) {
    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0.0f, -gravity));
    cpSpaceSetCollisionSlop(space, SLOP);
    if (sleep) {
        cpSpaceSetSleepTimeThreshold(space, SLEEP_DELAY);
    }
}

uint64_t peer_add(const Piece *piece, float mass, float friction, float restitution) {
    bool round = piece->radius > 0.0f;
    float inertia = round ? cpMomentForCircle(mass, 0.0f, piece->radius, cpvzero)
                          : cpMomentForBox(mass, piece->width, piece->height);
    cpBody *body = piece->fixed ? cpBodyNewStatic() : cpBodyNew(mass, inertia);
    cpBodySetPosition(body, cpv(piece->x, piece->y));
    cpBodySetAngle(body, piece->angle);
    cpSpaceAddBody(space, body);

    cpShape *shape = round ? cpCircleShapeNew(body, piece->radius, cpvzero)
                           : cpBoxShapeNew(body, piece->width, piece->height, 0.0f);
    /* Chipmunk multiplies the materials of a pair. */
    cpShapeSetFriction(shape, sqrtf(friction));
    cpShapeSetElasticity(shape, sqrtf(restitution));
    cpSpaceAddShape(space, shape);
    return (uintptr_t)body;
}

void peer_hinge(uint64_t first, uint64_t second, float x, float y) {
    cpConstraint *hinge = cpPivotJointNew(body_of(first), body_of(second), cpv(x, y));
    cpConstraintSetCollideBodies(hinge, cpFalse);
    cpSpaceAddConstraint(space, hinge);
}

void peer_step(float seconds) {
    cpSpaceStep(space, seconds);
}

void peer_pose(uint64_t body, Pose *pose) {
    cpVect position = cpBodyGetPosition(body_of(body));
    cpVect axis = cpBodyGetRotation(body_of(body));
    *pose = (Pose){position.x, position.y, axis.x, axis.y};
}

static void count_if_awake(cpBody *body, void *count) {
    *(uint32_t *)count += cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC && !cpBodyIsSleeping(body);
}

uint32_t peer_awake(void) {
    uint32_t count = 0;
    cpSpaceEachBody(space, count_if_awake, &count);
    return count;
}
