/* What the benchmark asks of an engine written in C. The Rust side is engines/c_peer.rs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A rectangle, or a circle if it has a radius. */
typedef struct {
    float x, y, angle, width, height, radius;
    bool fixed;
} Piece;

typedef struct {
    float x, y, cos, sin;
} Pose;

void peer_create(float gravity, bool sleep);
uint64_t peer_add(const Piece *piece, float mass, float friction, float restitution);
void peer_hinge(uint64_t first, uint64_t second, float x, float y);
void peer_step(float seconds);
void peer_pose(uint64_t body, Pose *pose);
uint32_t peer_awake(void);
