/* Chipmunk, in STEPS steps a tick of SWEEPS sweeps each. build.rs defines both. */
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
    cpSpaceSetIterations(space, SWEEPS);
    cpSpaceSetCollisionSlop(space, SLOP);
    if (sleep) {
        cpSpaceSetSleepTimeThreshold(space, SLEEP_DELAY);
    }
}

static cpVect vector(Vector from) {
    return cpv(from.x, from.y);
}

uint64_t peer_add_body(const Body *from) {
    /* A dynamic body gets its mass and inertia with its shape. */
    cpBody *body = from->kind == FIXED       ? cpBodyNewStatic()
                   : from->kind == KINEMATIC ? cpBodyNewKinematic()
                                             : cpBodyNew(0.0f, 0.0f);
    cpBodySetPosition(body, vector(from->position));
    cpBodySetAngle(body, from->angle);
    cpBodySetVelocity(body, vector(from->velocity));
    cpBodySetAngularVelocity(body, from->spin);
    return (uintptr_t)cpSpaceAddBody(space, body);
}

void peer_add_shape(uint64_t handle, const Shape *from, const Material *material, float mass) {
    cpBody *body = body_of(handle);
    cpVect center = vector(from->center), extent = vector(from->extent);
    cpShape *shape;
    float inertia;
    if (from->outline == RECTANGLE) {
        shape = cpBoxShapeNew2(body, cpBBNewForExtents(center, extent.x, extent.y), 0.0f);
        inertia = cpMomentForBox(mass, 2.0f * extent.x, 2.0f * extent.y);
    } else if (from->outline == CIRCLE) {
        shape = cpCircleShapeNew(body, from->radius, center);
        inertia = cpMomentForCircle(mass, 0.0f, from->radius, center);
    } else {
        cpVect start = cpvsub(center, extent), end = cpvadd(center, extent);
        shape = cpSegmentShapeNew(body, start, end, from->radius);
        inertia = cpMomentForSegment(mass, start, end, from->radius);
    }
    if (mass > 0.0f) {
        cpBodySetMass(body, mass);
        cpBodySetMoment(body, inertia);
    }
    /* Chipmunk multiplies the materials of a pair. */
    cpShapeSetFriction(shape, sqrtf(material->friction));
    cpShapeSetElasticity(shape, sqrtf(material->restitution));
    cpSpaceAddShape(space, shape);
}

void peer_add_hinge(uint64_t first, uint64_t second, float x, float y, const Limits *limits) {
    cpBody *a = body_of(first), *b = body_of(second);
    cpConstraint *hinge = cpPivotJointNew(a, b, cpv(x, y));
    cpConstraintSetCollideBodies(hinge, cpFalse);
    cpSpaceAddConstraint(space, hinge);
    if (limits) {
        cpSpaceAddConstraint(space, cpRotaryLimitJointNew(a, b, limits->lower, limits->upper));
    }
}

void peer_set_gravity(float x, float y) {
    cpSpaceSetGravity(space, cpv(x, y));
}

void peer_set_velocity(uint64_t body, float x, float y) {
    cpBodySetVelocity(body_of(body), cpv(x, y));
}

void peer_step(float seconds) {
    for (int step = 0; step < STEPS; step++) {
        cpSpaceStep(space, seconds / STEPS);
    }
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
