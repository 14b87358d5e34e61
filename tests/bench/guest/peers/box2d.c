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

uint64_t peer_add(const Piece *piece, float mass, float friction, float restitution) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = piece->fixed ? b2_staticBody : b2_dynamicBody;
    definition.position = (b2Vec2){piece->x, piece->y};
    /* b2MakeRot is approximate, and would start the scene from other angles. */
    definition.rotation = (b2Rot){cosf(piece->angle), sinf(piece->angle)};
    b2BodyId body = b2CreateBody(world, &definition);

    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = friction;
    shape.material.restitution = restitution;
    if (piece->radius > 0.0f) {
        b2Circle circle = {.radius = piece->radius};
        shape.density = mass / (B2_PI * piece->radius * piece->radius);
        b2CreateCircleShape(body, &shape, &circle);
    } else {
        b2Polygon box = b2MakeBox(0.5f * piece->width, 0.5f * piece->height);
        shape.density = mass / (piece->width * piece->height);
        b2CreatePolygonShape(body, &shape, &box);
    }
    return b2StoreBodyId(body);
}

void peer_hinge(uint64_t first, uint64_t second, float x, float y) {
    b2RevoluteJointDef hinge = b2DefaultRevoluteJointDef();
    hinge.base.bodyIdA = b2LoadBodyId(first);
    hinge.base.bodyIdB = b2LoadBodyId(second);
    hinge.base.localFrameA.p = b2Body_GetLocalPoint(hinge.base.bodyIdA, (b2Vec2){x, y});
    hinge.base.localFrameB.p = b2Body_GetLocalPoint(hinge.base.bodyIdB, (b2Vec2){x, y});
    b2CreateRevoluteJoint(world, &hinge);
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
