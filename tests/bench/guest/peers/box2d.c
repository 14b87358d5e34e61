/* Box2D v3, with its default settings and the four sub-steps that its manual recommends. */
#include "peer.h"

#include <box2d/box2d.h>

enum { SUB_STEPS = 4 };

static b2WorldId world;

void peer_create(float gravity, bool sleep) {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = (b2Vec2){0.0f, -gravity};
    definition.enableSleep = sleep;
    world = b2CreateWorld(&definition);
}

static b2Vec2 vector(Vector from) {
    return (b2Vec2){from.x, from.y};
}

uint64_t peer_add_body(const Body *body) {
    static const b2BodyType TYPES[] = {
        [FIXED] = b2_staticBody, [KINEMATIC] = b2_kinematicBody, [DYNAMIC] = b2_dynamicBody};
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = TYPES[body->kind];
    definition.position = vector(body->position);
    /* b2MakeRot is approximate, and would start the scene from other angles. */
    definition.rotation = (b2Rot){cosf(body->angle), sinf(body->angle)};
    definition.linearVelocity = vector(body->velocity);
    definition.angularVelocity = body->spin;
    return b2StoreBodyId(b2CreateBody(world, &definition));
}

void peer_add_shape(uint64_t handle, const Shape *shape, const Material *material, float mass) {
    b2BodyId body = b2LoadBodyId(handle);
    b2Vec2 center = vector(shape->center), extent = vector(shape->extent);
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material.friction = material->friction;
    definition.material.restitution = material->restitution;
    if (shape->outline == RECTANGLE) {
        b2Polygon box = b2MakeOffsetBox(extent.x, extent.y, center, b2Rot_identity);
        definition.density = mass / (4.0f * extent.x * extent.y);
        b2CreatePolygonShape(body, &definition, &box);
    } else if (shape->outline == CIRCLE) {
        b2Circle circle = {center, shape->radius};
        definition.density = mass / b2ComputeCircleMass(&circle, 1.0f).mass;
        b2CreateCircleShape(body, &definition, &circle);
    } else {
        b2Capsule capsule = {b2Sub(center, extent), b2Add(center, extent), shape->radius};
        definition.density = mass / b2ComputeCapsuleMass(&capsule, 1.0f).mass;
        b2CreateCapsuleShape(body, &definition, &capsule);
    }
}

void peer_add_hinge(uint64_t first, uint64_t second, float x, float y, const Limits *limits) {
    b2RevoluteJointDef hinge = b2DefaultRevoluteJointDef();
    hinge.base.bodyIdA = b2LoadBodyId(first);
    hinge.base.bodyIdB = b2LoadBodyId(second);
    hinge.base.localFrameA.p = b2Body_GetLocalPoint(hinge.base.bodyIdA, (b2Vec2){x, y});
    hinge.base.localFrameB.p = b2Body_GetLocalPoint(hinge.base.bodyIdB, (b2Vec2){x, y});
    if (limits) {
        hinge.enableLimit = true;
        hinge.lowerAngle = limits->lower;
        hinge.upperAngle = limits->upper;
    }
    b2CreateRevoluteJoint(world, &hinge);
}

void peer_set_gravity(float x, float y) {
    b2World_SetGravity(world, (b2Vec2){x, y});
}

void peer_set_velocity(uint64_t body, float x, float y) {
    b2Body_SetLinearVelocity(b2LoadBodyId(body), (b2Vec2){x, y});
}

void peer_step(float seconds) {
    b2World_Step(world, seconds, SUB_STEPS);
}

void peer_pose(uint64_t body, Pose *pose) {
    b2Transform transform = b2Body_GetTransform(b2LoadBodyId(body));
    *pose = (Pose){transform.p.x, transform.p.y, transform.q.c, transform.q.s};
}

uint32_t peer_awake(void) {
    return b2World_GetAwakeBodyCount(world);
}

/* The Cortex-M33 has no 64-bit atomics. With one thread, plain accesses do. */

uint64_t __atomic_load_8(const volatile void *address, int order) {
    return *(const volatile uint64_t *)address;
}

uint64_t __atomic_fetch_add_8(volatile void *address, uint64_t amount, int order) {
    uint64_t before = *(volatile uint64_t *)address;
    *(volatile uint64_t *)address = before + amount;
    return before;
}
