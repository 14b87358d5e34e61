/* What the benchmark asks of an engine written in C. The Rust side is engines/c_peer.rs, and the
 * records are described in common/src/command.rs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FIXED, KINEMATIC, DYNAMIC };
enum { RECTANGLE, CIRCLE, CAPSULE };

typedef struct {
    float x, y;
} Vector;

typedef struct {
    float friction, restitution;
} Material;

typedef struct {
    uint8_t kind;
    Vector position;
    float angle;
    Vector velocity;
    float spin, mass;
} Body;

typedef struct {
    uint8_t outline;
    bool events;
    Vector center, extent;
    float radius;
} Shape;

typedef struct {
    float lower, upper;
} Limits;

typedef struct {
    float x, y, cos, sin;
} Pose;

void peer_create(float gravity, bool sleep);
uint64_t peer_add_body(const Body *body);
/* `mass` is that of a dynamic body, which has only this shape, and zero for any other. */
void peer_add_shape(uint64_t body, const Shape *shape, const Material *material, float mass);
/* `limits` may be null. */
void peer_add_hinge(uint64_t first, uint64_t second, float x, float y, const Limits *limits);
void peer_set_gravity(float x, float y);
void peer_set_velocity(uint64_t body, float x, float y);
void peer_step(float seconds);
void peer_pose(uint64_t body, Pose *pose);
uint32_t peer_awake(void);
