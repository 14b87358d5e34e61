/*
 * Tumblebox: 2D rigid-body physics for microcontrollers, with no heap and no globals.
 * Generated from the Rust sources by scripts/bindings. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * - Units are SI, y is up, and angles are counter-clockwise radians.
 * - A call that can fail returns a tbResult, and leaves the world as it was unless that is TB_OK.
 *   Only tbWorld_LoadPages has an exception. A call's answers come through pointers, which may be
 *   NULL only where that is said. A tbCreate call that fails answers with a zero id, or NULL.
 * - Begin each definition with its tbDefault or tbMake function, and leave `reserved` alone: later
 *   releases put new fields there. They may also add results and kinds.
 * - A call that lists things fills up to `capacity` of them, and sets `count` to how many there
 *   are, which may be more. With no capacity the array may be NULL.
 * - Use a world from one thread at a time. A callback must return: no longjmp, and no exception.
 */

#ifndef TUMBLEBOX_H
#define TUMBLEBOX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The engine's version. Only runs made by the same version are sure to agree bit for bit. */
#define TB_VERSION "0.1.1"

/** The most bytes of its buffer that a world keeps for itself. The rest is for what you add. */
#define TB_WORLD_OVERHEAD 1024

/** Bodies, their shapes and their joints, all inside one buffer of yours. */
typedef struct tbWorld tbWorld;

/** How a call ended: TB_OK, or one of the TB_ERROR codes. */
typedef uint32_t tbResult;

/** A point or a direction in the plane. */
typedef struct {
    /** Positive to the right. */
    float x;
    /** Positive upwards. */
    float y;
} tbVec2;

/** What a world holds, and how its buffer is spent. */
typedef struct {
    /** The acceleration of gravity, in m/s^2. */
    tbVec2 gravity;
    /** How many bodies there are, of all kinds. */
    size_t bodyCount;
    /** How many joints there are. */
    size_t jointCount;
    /** The bytes that there are for what you add, and for the cache. */
    size_t capacity;
    /** The bytes that have to fit: bodies, shapes and joints. */
    size_t used;
    /** The bytes of cached contacts, which give way to anything else. */
    size_t cache;
    /** Room for later fields. */
    uint32_t reserved[4];
} tbWorldInfo;

/**
 * Names a body of one world, and of its copies and saves. It never comes to name another.
 * Once the body is destroyed it is stale, unless a load or a copy brings the body back.
 */
typedef struct {
    /** Compare ids by this. It is Rust's `to_bits()` plus one, so that zero names nothing. */
    uint32_t bits;
} tbBodyId;

/** The end of a definition: proof that it began with its defaults, and room for later fields. */
typedef struct {
    /** Not for you to read or change. */
    uint32_t words[5];
} tbReserved;

/** The solver's settings. Begin with tbDefaultSettings, tbPreciseSettings or tbWorld_GetSettings. */
typedef struct {
    /** The longest sub-step, in seconds. A tick is cut into equal sub-steps. */
    float maxSubstep;
    /** Shapes that meet no faster than this do not bounce, in m/s. */
    float bounceThreshold;
    /** The overlap that is left alone, so that resting contacts last, in metres. */
    float slop;
    /** A margin around each shape that collides like the shape itself, in metres. */
    float skin;
    /** A body is at rest below this speed, in m/s. */
    float sleepSpeed;
    /** A body is at rest below this spin, in rad/s. */
    float sleepSpin;
    /** Bodies that touch fall asleep together, once all have rested this long, in seconds. */
    float sleepDelay;
    /** Sweeps over all contacts and joints in each sub-step; at least 1. */
    uint8_t velocitySweeps;
    /** Sweeps that remove overlap, each time that is done. */
    uint8_t positionSweeps;
    /** The most impacts of one body in one sub-step. Further ones do not bounce. */
    uint8_t maxImpacts;
    /** Whether bodies that have hardly moved keep their contacts. */
    bool reuseContacts;
    /** Whether bodies at rest fall asleep, and then cost next to nothing. */
    bool sleep;
    /** Leave this alone. */
    tbReserved reserved;
} tbSettings;

/** What happened to a pair of shapes: one of the TB_EVENT constants. */
typedef uint32_t tbEventKind;

/** Names a shape, as a tbBodyId names a body. */
typedef struct {
    /** Compare ids by this. It is Rust's `to_bits()` plus one, so that zero names nothing. */
    uint32_t bits;
} tbShapeId;

/** The place of a cell in a tile map. Where there is no cell, both numbers are -1. */
typedef struct {
    /** Counted from 0 on the left. */
    int32_t column;
    /** Counted from 0 at the bottom. */
    int32_t row;
} tbCell;

/** Two shapes that meet, and where. */
typedef struct {
    /** The shapes. In an end event, either may have been destroyed. */
    tbShapeId shapes[2];
    /** Their bodies, in the same order. */
    tbBodyId bodies[2];
    /** The shapes' tags. */
    uint32_t shapeTags[2];
    /** The bodies' tags. */
    uint32_t bodyTags[2];
    /** If the first shape is a tile map: the cell. An end event has none. */
    tbCell cell;
    /** Where they touch, in the world. Zero in an end event. */
    tbVec2 point;
    /** The unit direction from the first shape to the second. Zero in an end event. */
    tbVec2 normal;
    /** The speed at which they approach, in m/s. Zero in an end event. */
    float speed;
} tbPair;

/** News about two shapes, of which one is a sensor or has enableEvents. */
typedef struct {
    /** What happened. */
    tbEventKind kind;
    /** To which shapes. */
    tbPair pair;
    /** The impulse along the normal, in N s. Zero in an end event, and for a sensor. */
    float impulse;
    /** Room for later fields. */
    uint32_t reserved[4];
} tbEvent;

/** Hears of an event, which is valid only during the call. The world is locked meanwhile. */
typedef void (*tbEventFcn)(const tbEvent *event, void *context);

/**
 * Two shapes that are about to touch, of which one has enableHook. What the hook makes of them
 * holds until they have parted.
 */
typedef struct {
    /** The shapes. */
    tbPair pair;
    /** Their coefficient of friction, which you may change. It is held from 0 to 100. */
    float friction;
    /** Their restitution, which you may change. It is held from 0 to 10. */
    float restitution;
    /** Room for later fields. */
    uint32_t reserved[4];
} tbApproach;

/** Returns true to have a pair collide, or false to let it pass. The world is locked meanwhile. */
typedef bool (*tbHookFcn)(tbApproach *approach, void *context);

/** The functions that a step calls. Begin with tbDefaultListener. */
typedef struct {
    /** Gets each event as it happens, unless NULL. There is no queue to overflow. */
    tbEventFcn onEvent;
    /** Judges each pair with a hooked shape that is about to touch, unless NULL. */
    tbHookFcn hook;
    /** Is handed to both. */
    void *context;
    /** Leave this alone. */
    tbReserved reserved;
} tbListener;

/** What a tick did, and what it could not do in full. */
typedef struct {
    /** The sub-steps that the tick was cut into. */
    uint32_t substeps;
    /** The dynamic bodies that are awake after it. */
    uint32_t awake;
    /** The contacts in the cache after it. */
    uint32_t contacts;
    /** The pairs that did not fit in the cache, and were solved more slowly: use a larger buffer. */
    uint32_t uncached;
    /** How often there was no room to remember a pair, which holds back its begin event. */
    uint32_t untracked;
    /** The impacts that were resolved one by one. */
    uint32_t impacts;
    /** How often an impact or a further sweep was left out, to bound the tick's work. */
    uint32_t rationed;
    /** The bodies whose speed, spin or damping was held to the supported range. */
    uint32_t clamped;
    /** The bodies that are held at the edge of the world, 10 km out. */
    uint32_t escaped;
    /** Room for later fields. */
    uint32_t reserved[4];
} tbStepReport;

/** What moves a body: one of the TB_BODY constants. */
typedef uint32_t tbBodyKind;

/** Describes a body. Begin with tbDefaultBodyDef. */
typedef struct {
    /** What moves it. The default is TB_BODY_FIXED. */
    tbBodyKind kind;
    /** Where its origin is, in metres. */
    tbVec2 position;
    /** How it is turned, in radians. */
    float angle;
    /**
     * The velocity of its origin, in m/s. That of its centre of mass differs if it spins and its
     * shapes put the centre elsewhere; to set that one, call tbBody_SetVelocity after adding them.
     */
    tbVec2 originVelocity;
    /** Its angular velocity, in rad/s. */
    float spin;
    /** Its mass in kg. With zero, the default, it weighs what its shapes do. */
    float mass;
    /** Its moment of inertia in kg m^2. With zero, the default, it has that of its shapes. */
    float inertia;
    /** The rate at which it loses velocity, in 1/s. */
    float linearDamping;
    /** The rate at which it loses spin, in 1/s. */
    float angularDamping;
    /** How strongly gravity pulls at it: 1 is the default, 0 floats and -1 rises. */
    float gravityScale;
    /** A number of your own, to tell later what it stands for. */
    uint32_t tag;
    /** Keeps anything from changing its spin. */
    bool lockRotation;
    /** Leave this alone. */
    tbReserved reserved;
} tbBodyDef;

/** All about a body, as it is now. */
typedef struct {
    /** What moves it. */
    tbBodyKind kind;
    /** Where its origin is, in metres. */
    tbVec2 position;
    /** How it is turned, in radians from -pi to pi. */
    float angle;
    /** The cosine and the sine of that angle. */
    tbVec2 xAxis;
    /** Where its centre of mass is, in the world. */
    tbVec2 centerOfMass;
    /** The velocity of its centre of mass, in m/s. */
    tbVec2 velocity;
    /** Its angular velocity, in rad/s. */
    float spin;
    /** In kg; zero unless it is dynamic. */
    float mass;
    /** About its centre of mass, in kg m^2; zero unless it is dynamic. */
    float inertia;
    /** The rate at which it loses velocity, in 1/s. */
    float linearDamping;
    /** The rate at which it loses spin, in 1/s. */
    float angularDamping;
    /** How strongly gravity pulls at it. */
    float gravityScale;
    /** The number that you gave it. */
    uint32_t tag;
    /** Whether its rotation is locked. */
    bool isRotationLocked;
    /** Whether it takes part in the world. */
    bool isEnabled;
    /** Whether it is a dynamic body that has come to rest and is not being simulated. */
    bool isAsleep;
    /** Room for later fields. */
    uint32_t reserved[4];
} tbBodyInfo;

/** A place where a body touches another. Two flat sides have one, at their centre of pressure. */
typedef struct {
    /** The body's own shape. */
    tbShapeId shape;
    /** The body that it touches. */
    tbBodyId otherBody;
    /** That body's shape. */
    tbShapeId otherShape;
    /** If either shape is a tile map: the cell at the point. */
    tbCell cell;
    /** Where they touch, in the world. */
    tbVec2 point;
    /** The unit direction in which the body is pushed: up, on a floor. */
    tbVec2 normal;
    /** The force on the body as the last tick ended, friction included, in newtons. */
    tbVec2 force;
    /** What that force gives along the normal over a tick, in N s. */
    float impulse;
    /** Whether the buffer had no room for the pair, so that the force is an estimate. */
    bool isEstimate;
    /** Room for later fields. */
    uint32_t reserved[2];
} tbContact;

/** The form of a shape: one of the TB_GEOMETRY constants. */
typedef uint32_t tbGeometryKind;

/**
 * An outline in its body's frame, in metres. Begin with one of the tbMake functions, and then set
 * `offset` and `angle` if you need them. The values are checked where it is used.
 */
typedef struct {
    /** Its form. */
    tbGeometryKind kind;
    /** Moves it away from the body's origin. */
    tbVec2 offset;
    /** Turns it about its own origin, in radians, before the offset. */
    float angle;
    /** The full width and height of a box. */
    tbVec2 size;
    /** The radius of a circle or a capsule, or the rounding of a polygon. */
    float radius;
    /** The ends of a capsule or a segment. */
    tbVec2 ends[2];
    /** The points of any other form. A world copies them when it creates the shape. */
    const tbVec2 *points;
    /** How many points there are. */
    size_t pointCount;
    /** Leave this alone. */
    tbReserved reserved;
} tbGeometry;

/** What a shape, or a cell of a tile map, is made of. Begin with tbDefaultMaterial. */
typedef struct {
    /** Its coefficient of friction. The default is 0.6. */
    float friction;
    /** How it bounces: from 0, the default, to 1 for no loss. More than that adds energy. */
    float restitution;
    /** Makes it a conveyor: how fast its surface runs clockwise around it, in m/s. */
    float surfaceSpeed;
    /** Slows what is round as it rolls: from 0, the default, to 1. */
    float rollingResistance;
    /** Room for later fields, which must be zero. */
    uint32_t reserved[2];
} tbMaterial;

/**
 * How the frictions, or the restitutions, of two shapes make that of the pair: one of the TB_MIX
 * constants. Where the shapes differ, the higher constant counts.
 */
typedef uint32_t tbMix;

/** Describes all of a shape but its outline. Begin with tbDefaultShapeDef. */
typedef struct {
    /** Its mass for each square metre, in kg. The default is 1. */
    float density;
    /** What it is made of. */
    tbMaterial material;
    /** How its friction mixes with another's. */
    tbMix frictionMix;
    /** How its restitution mixes with another's. */
    tbMix restitutionMix;
    /** The layers that it lies on, a bit for each. The default is 1. */
    uint32_t layers;
    /** The layers that it collides with; by default, all. Both shapes of a pair must agree. */
    uint32_t mask;
    /** A number of your own, to tell later what it stands for. */
    uint32_t tag;
    /** Makes it weightless and lets everything through, with a begin and an end event. */
    bool isSensor;
    /** Makes it solid only for what lands on it from its own +y side. */
    bool isOneWay;
    /** Asks for an event when it begins to touch, hits or leaves another shape. */
    bool enableEvents;
    /** Has the listener's hook called whenever it is about to touch another shape. */
    bool enableHook;
    /** Leave this alone. */
    tbReserved reserved;
} tbShapeDef;

/** A box whose sides run along the axes. */
typedef struct {
    /** The lower left corner. */
    tbVec2 min;
    /** The upper right corner. */
    tbVec2 max;
} tbAABB;

/** All about a shape, as it is now. */
typedef struct {
    /** The body that it belongs to. */
    tbBodyId body;
    /** The smallest upright box around it, in the world. */
    tbAABB bounds;
    /** Its properties, fit to create another shape with. */
    tbShapeDef def;
    /** Room for later fields. */
    uint32_t reserved[4];
} tbShapeInfo;

/** What a cell holds: one of the TB_TILE forms, plus TB_TILE_MATERIAL times its material's number. */
typedef uint8_t tbTile;

/** Describes a grid of square cells. Begin with tbDefaultTileMapDef. A world copies the arrays. */
typedef struct {
    /** How many cells it has from left to right. */
    uint16_t columns;
    /** How many from bottom to top. */
    uint16_t rows;
    /** The side of each cell, in metres. The default is 1. */
    float cellSize;
    /** Where its lower left corner is, in its body's frame. */
    tbVec2 offset;
    /** A tile for each cell, row by row from the bottom left; or NULL for empty cells. */
    const tbTile *tiles;
    /** The materials that tiles name by the numbers from 1 on. Number 0 is that of the shape. */
    const tbMaterial *materials;
    /** How many materials there are: up to 15. */
    size_t materialCount;
    /** Leave this alone. */
    tbReserved reserved;
} tbTileMapDef;

/** What a joint does: one of the TB_JOINT constants. */
typedef uint32_t tbJointKind;

/**
 * Describes a joint. Begin with tbDefaultJointDef. Points and axes are in the world, and the
 * bodies' present poses are angle zero and travel zero. For an angle, read radians for metres and
 * N m for newtons. Limits, a motor, a spring or a length on a kind that has none is an error.
 */
typedef struct {
    /** What it does. */
    tbJointKind kind;
    /** The first body. To join to the world, use any fixed body. */
    tbBodyId bodyA;
    /** The second body. */
    tbBodyId bodyB;
    /** Where it holds the bodies; for a distance joint or a rope, where it holds body A. */
    tbVec2 anchor;
    /** Where a distance joint or a rope holds body B. */
    tbVec2 anchorB;
    /** The track of a slider or a wheel, which turns with body A. The default is up. */
    tbVec2 axis;
    /** The length of a rod or a rope. With zero, the default, it is that between the anchors. */
    float length;
    /** Its lower limit, with enableLimits. */
    float lower;
    /** Its upper limit, with enableLimits. */
    float upper;
    /** The speed at which its motor drives body B against body A. */
    float motorSpeed;
    /** The most force that its motor has. Zero, the default, is no motor. */
    float motorStrength;
    /** Gives it a spring that rings at this frequency. Zero is none, or 5 Hz for a drag. */
    float hertz;
    /** The damping of that spring: 0 rings for ever, and 1 settles without overshooting. */
    float dampingRatio;
    /** The hardest that a drag pulls, in newtons. With zero, the default, 1000 for each kilogram. */
    float maxForce;
    /** Whether it stops at `lower` and `upper`. */
    bool enableLimits;
    /** Lets the two bodies collide with each other, which joined bodies otherwise do not. */
    bool collide;
    /** Leave this alone. */
    tbReserved reserved;
} tbJointDef;

/** Names a joint, as a tbBodyId names a body. */
typedef struct {
    /** Compare ids by this. It is Rust's `to_bits()` plus one, so that zero names nothing. */
    uint32_t bits;
} tbJointId;

/** All about a joint, as it is now. For an angle, read radians for metres and N m for newtons. */
typedef struct {
    /** What it does. */
    tbJointKind kind;
    /** Bodies A and B. A drag has the same one twice. */
    tbBodyId bodies[2];
    /** Where it holds each, in the world. The first point of a drag is its target. */
    tbVec2 anchors[2];
    /** How far B has turned against A since they were joined, in radians. Whole turns count. */
    float angle;
    /** The travel of a slider or a wheel, or how far apart the anchors of any other are, in metres. */
    float translation;
    /** The length that a distance joint or a rope was given, in metres. */
    float length;
    /** The mean force on body B in the last tick, in newtons. Compare it with a limit to break it. */
    tbVec2 reactionForce;
    /** Likewise the torque, in N m. */
    float reactionTorque;
    /** The unit track of a slider or a wheel as it lies now, in the world. Zero for any other. */
    tbVec2 axis;
    /** Its lower limit, with hasLimits; otherwise zero. */
    float lower;
    /** Its upper limit, likewise. */
    float upper;
    /** The speed of its motor. Zero if that is off. */
    float motorSpeed;
    /** The most force that its motor has. Zero if that is off. */
    float motorStrength;
    /** That of its spring in N/m, even if it was given in hertz. Zero without one. */
    float stiffness;
    /** That of its spring, in N s/m. Zero without one. */
    float damping;
    /** The hardest that a drag pulls, in newtons. Zero for any other. */
    float maxForce;
    /** Whether it has limits. A rigid rod's are both its length, and a rigid wheel's both zero. */
    bool hasLimits;
    /** Whether its bodies collide with each other. */
    bool collide;
    /** Whether it does its work, as it does unless a body is disabled or neither is dynamic. */
    bool isActive;
    /** Room for later fields. */
    uint32_t reserved[8];
} tbJointInfo;

/**
 * How a kinematic body walks. Begin with tbDefaultCharacter. It holds only settings: all that
 * lasts from tick to tick is in the world.
 */
typedef struct {
    /** The body. Its first shape that is no sensor is its figure; a capsule or a box suits best. */
    tbBodyId body;
    /** The way that its floors face. The default is +y. */
    tbVec2 up;
    /** The steepest slope that is a floor, in radians. The default is 45 degrees. */
    float maxSlope;
    /** The highest ledge that it walks up and down, in metres. The default is 0.25. */
    float stepHeight;
    /** The mass in kg with which it weighs on a floor. With zero, the default, that of its figure. */
    float mass;
    /** The hardest that it pushes, in newtons. With -1, the default, its weight on Earth. */
    float pushForce;
    /** Whether one-way platforms let it fall through. One tick of this is enough to leave one. */
    bool dropThrough;
    /** Leave this alone. */
    tbReserved reserved;
} tbCharacter;

/** A floor, a wall or a ceiling. */
typedef struct {
    /** Whether there is one. If not, the other fields mean nothing. */
    bool isMet;
    /** Its body. */
    tbBodyId body;
    /** Its shape. */
    tbShapeId shape;
    /** If that is a tile map: the cell. */
    tbCell cell;
    /** Where it was met, in the world. */
    tbVec2 point;
    /** The unit direction out of it there. */
    tbVec2 normal;
    /** What it is made of, for a game to make ice slippery. */
    tbMaterial material;
    /** Room for later fields. */
    uint32_t reserved[2];
} tbSurface;

/** What a character met in a tick. */
typedef struct {
    /** The velocity that it was given, less what it lost to surfaces. Begin the next tick with it. */
    tbVec2 velocity;
    /** What it stands on at the end. */
    tbSurface floor;
    /** What it ran into, or slides down because that is too steep. */
    tbSurface wall;
    /** What it struck from below. */
    tbSurface ceiling;
    /** Whether something has moved into it, and it has no room to give way. */
    bool isSqueezed;
    /** Room for later fields. */
    uint32_t reserved[4];
} tbMovement;

/** Which shapes a query may find. Begin with tbDefaultQueryFilter, or pass NULL for that. */
typedef struct {
    /** Finds only shapes that lie on one of these layers; by default, any. */
    uint32_t mask;
    /** Skips the shapes of this body, such as the one that asks. */
    tbBodyId ignore;
    /** Finds sensors too. */
    bool findSensors;
    /** Has a ray or a cast meet a one-way platform only where a body would land on it. */
    bool respectOneWay;
    /** Leave this alone. */
    tbReserved reserved;
} tbQueryFilter;

/** What a ray or a cast shape meets. */
typedef struct {
    /** Whether it met anything. If not, `fraction` is 1 and the other fields mean nothing. */
    bool isHit;
    /** The shape that was met. */
    tbShapeId shape;
    /** Its body. */
    tbBodyId body;
    /** If the shape is a tile map: the cell. */
    tbCell cell;
    /** Where it was met, in the world. */
    tbVec2 point;
    /** The unit direction out of its surface there. */
    tbVec2 normal;
    /** The share of the travel that is free, from 0 to 1. */
    float fraction;
    /** Room for later fields. */
    uint32_t reserved[2];
} tbCastHit;

/**
 * A shape that an overlap query found. A tile map comes once for each cell, and a chain or a
 * concave shape once for each piece.
 */
typedef struct {
    /** The shape. */
    tbShapeId shape;
    /** Its body. */
    tbBodyId body;
    /** If the shape is a tile map: the cell. */
    tbCell cell;
    /** Room for later fields. */
    uint32_t reserved[2];
} tbOverlap;

/** Maps the world onto a screen, whose y runs down from its top left corner. Begin with tbMakeCamera. */
typedef struct {
    /** The point of the world in the middle of the screen. The default is the origin. */
    tbVec2 center;
    /** Pixels for each metre. */
    float scale;
    /** The screen's width, in pixels. */
    uint16_t width;
    /** The screen's height, in pixels. */
    uint16_t height;
    /** Leave this alone. */
    tbReserved reserved;
} tbCamera;

/** Stores `size` bytes of a saved world at `offset`. Returns whether it could. */
typedef bool (*tbWriteFcn)(size_t offset, const uint8_t *bytes, size_t size, void *context);

/**
 * Fetches up to `size` bytes of a saved world from `offset`. Returns how many, which is fewer only
 * where the storage ends, or a negative number if it failed.
 */
typedef int32_t (*tbReadFcn)(size_t offset, uint8_t *bytes, size_t size, void *context);

/** The call did its work. */
#define TB_OK 0

/** A pointer that is needed is NULL. */
#define TB_ERROR_NULL_POINTER 1

/** The pointer is not one that tbCreateWorld gave, or the world's buffer was moved or overwritten. */
#define TB_ERROR_NOT_A_WORLD 2

/** A callback called into the world that it was called from. */
#define TB_ERROR_LOCKED 3

/** A kind or a rule is none of its constants. */
#define TB_ERROR_BAD_ENUM 4

/** A definition did not begin with its tbDefault or tbMake function. */
#define TB_ERROR_BAD_DEFINITION 5

/** A buffer is too small. */
#define TB_ERROR_OUT_OF_MEMORY 6

/** A number is NaN, infinite, or outside its supported range. */
#define TB_ERROR_OUT_OF_RANGE 7

/** Points make no shape: they are too few, enclose no area, or their outline crosses itself. */
#define TB_ERROR_BAD_GEOMETRY 8

/** What the id named has been destroyed. */
#define TB_ERROR_STALE_ID 9

/** The id is zero, or the world never gave it out for this kind of thing. */
#define TB_ERROR_UNKNOWN_ID 10

/** The call does not apply to this body, shape or joint. */
#define TB_ERROR_NOT_APPLICABLE 11

/** The world holds 65,535 bodies or shapes, or has given out all its ids. */
#define TB_ERROR_TOO_MANY 12

/** The bytes are no saved world, are cut short or damaged, or need a later release. */
#define TB_ERROR_BAD_SAVE 13

/** Your function that writes or reads a page failed. */
#define TB_ERROR_STORAGE 14

/** The shapes began to touch, or one entered the other, a sensor. */
#define TB_EVENT_BEGIN 0

/** They parted, or one was destroyed. Each begin is followed by exactly one end. */
#define TB_EVENT_END 1

/** They met faster than the settings' bounceThreshold. */
#define TB_EVENT_HIT 2

/** Nothing: floors and walls. */
#define TB_BODY_FIXED 0

/** Only the velocity that you give it: lifts, paddles and characters. */
#define TB_BODY_KINEMATIC 1

/** Forces, contacts and joints. */
#define TB_BODY_DYNAMIC 2

/** See tbMakeBox. */
#define TB_GEOMETRY_BOX 0

/** See tbMakeCircle. */
#define TB_GEOMETRY_CIRCLE 1

/** See tbMakeCapsule. */
#define TB_GEOMETRY_CAPSULE 2

/** See tbMakeSegment. */
#define TB_GEOMETRY_SEGMENT 3

/** See tbMakePolygon. */
#define TB_GEOMETRY_POLYGON 4

/** See tbMakeConcave. */
#define TB_GEOMETRY_CONCAVE 5

/** See tbMakeChain. */
#define TB_GEOMETRY_CHAIN 6

/** See tbMakeLoop. */
#define TB_GEOMETRY_LOOP 7

/** The geometric mean of frictions, and the larger of restitutions. */
#define TB_MIX_DEFAULT 0

/** Half their sum. */
#define TB_MIX_AVERAGE 1

/** The root of their product. */
#define TB_MIX_GEOMETRIC_MEAN 2

/** The smaller. */
#define TB_MIX_MIN 3

/** Their product. */
#define TB_MIX_PRODUCT 4

/** The larger. */
#define TB_MIX_MAX 5

/** Nothing. */
#define TB_TILE_EMPTY 0

/** The whole cell. */
#define TB_TILE_SOLID 1

/** The top quarter of the cell, solid only for what lands on it. */
#define TB_TILE_ONE_WAY 2

/** A slope of 45 degrees, from the lower left corner to the upper right. */
#define TB_TILE_RISING 3

/** A slope of 45 degrees, from the upper left corner to the lower right. */
#define TB_TILE_FALLING 4

/** A half slope, from the bottom up to the middle. */
#define TB_TILE_RISING_LOW 5

/** A half slope, from the middle up to the top. */
#define TB_TILE_RISING_HIGH 6

/** A half slope, from the top down to the middle. */
#define TB_TILE_FALLING_HIGH 7

/** A half slope, from the middle down to the bottom. */
#define TB_TILE_FALLING_LOW 8

/** A ceiling: TB_TILE_RISING, mirrored from top to bottom. */
#define TB_TILE_RISING_UPSIDE_DOWN 9

/** A ceiling: TB_TILE_FALLING, mirrored from top to bottom. */
#define TB_TILE_FALLING_UPSIDE_DOWN 10

/** A ceiling: TB_TILE_RISING_LOW, mirrored from top to bottom. */
#define TB_TILE_RISING_LOW_UPSIDE_DOWN 11

/** A ceiling: TB_TILE_RISING_HIGH, mirrored from top to bottom. */
#define TB_TILE_RISING_HIGH_UPSIDE_DOWN 12

/** A ceiling: TB_TILE_FALLING_HIGH, mirrored from top to bottom. */
#define TB_TILE_FALLING_HIGH_UPSIDE_DOWN 13

/** A ceiling: TB_TILE_FALLING_LOW, mirrored from top to bottom. */
#define TB_TILE_FALLING_LOW_UPSIDE_DOWN 14

/** Add this to a form once for the map's first material, twice for its second, and so on. */
#define TB_TILE_MATERIAL 16

/** The bodies turn about `anchor`. Its limits, motor and spring act on the angle. */
#define TB_JOINT_HINGE 0

/** The bodies move as one. With a spring, they bend at `anchor`. */
#define TB_JOINT_WELD 1

/** Body B's `anchor` slides along `axis`. Its limits, motor and spring act on the travel. */
#define TB_JOINT_SLIDER 2

/**
 * Body B turns about `anchor`, which rides along `axis`. Its motor acts on the angle, and its
 * limits and spring on the travel.
 */
#define TB_JOINT_WHEEL 3

/** A rod from `anchor` to `anchorB`, rigid until it is given a spring or limits. */
#define TB_JOINT_DISTANCE 4

/** A rope from `anchor` to `anchorB`, which pulls when taut. */
#define TB_JOINT_ROPE 5

/** Grips body A at `anchor`, and pulls that towards a target. It has no body B. */
#define TB_JOINT_DRAG 6

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/** What a result means, in general. The text is a constant, and never NULL. */
const char *tbResult_GetMessage(tbResult result);

/**
 * The code of the first call on a world that failed since tbCreateWorld or tbWorld_ClearError, or
 * TB_OK if none has. It lets you build a whole scene and check once: the failures that follow from
 * the first do not hide it.
 */
tbResult tbWorld_GetError(tbWorld *world);

/**
 * Forgets a world's error, so that the next is kept. Call it once you have dealt with a failure.
 * Like the two calls that read the error, it works inside a callback.
 */
tbResult tbWorld_ClearError(tbWorld *world);

/**
 * Writes the cause of tbWorld_GetError's code, such as "mass is -1, but must be from 0.000001 to
 * 1000000000". The text is cut to fit `capacity` with its closing zero, and its whole length is
 * returned. This links code that prints floats, which tbResult_GetMessage does without.
 */
size_t tbWorld_GetErrorMessage(tbWorld *world, char *text, size_t capacity);

/**
 * Makes an empty world with the Earth's gravity in a buffer of any alignment and contents. The
 * buffer must stay in place, and be left alone, for as long as the world is used. There is nothing
 * to destroy afterwards. If this fails, `world` is set to NULL.
 */
tbResult tbCreateWorld(void *buffer, size_t size, tbWorld **world);

/** Destroys everything in a world, and sends no events for it. Gravity and the settings stay. */
tbResult tbWorld_Clear(tbWorld *world);

/**
 * Makes a world a copy of `source`, whose ids then work in both: for a rollback, or to move to a
 * buffer of another size.
 */
tbResult tbWorld_CopyFrom(tbWorld *world, tbWorld *source);

/** Sets the acceleration of gravity, in m/s^2. */
tbResult tbWorld_SetGravity(tbWorld *world, tbVec2 gravity);

/** Makes a point the new origin, by taking it off every position: for an endless road. */
tbResult tbWorld_ShiftOrigin(tbWorld *world, tbVec2 origin);

/** Reads a world's gravity, counts and memory. */
tbResult tbWorld_GetInfo(tbWorld *world, tbWorldInfo *info);

/** Hashes every body's pose, velocity and sleep. The same calls give the same hash on every target. */
tbResult tbWorld_GetStateHash(tbWorld *world, uint64_t *hash);

/** Lists all bodies, oldest first. */
tbResult tbWorld_GetBodies(tbWorld *world, tbBodyId *bodies, size_t capacity, size_t *count);

/** The settings of a new world: as little work as keeps piles and stacks true. */
tbSettings tbDefaultSettings(void);

/** Fresh contacts and many sweeps in every sub-step, at several times the cost. */
tbSettings tbPreciseSettings(void);

/** Reads the solver's settings. */
tbResult tbWorld_GetSettings(tbWorld *world, tbSettings *settings);

/** Replaces the solver's settings. A change wakes every body. */
tbResult tbWorld_SetSettings(tbWorld *world, const tbSettings *settings);

/** A listener that calls nothing. */
tbListener tbDefaultListener(void);

/** Advances a world by one tick of `seconds`, normally 1/60. Short memory is never an error. */
tbResult tbWorld_Step(tbWorld *world, float seconds);

/** Like tbWorld_Step, with a listener and a report. `report` may be NULL. */
tbResult tbWorld_StepWithListener(tbWorld *world,
                                  float seconds,
                                  const tbListener *listener,
                                  tbStepReport *report);

/** A fixed body at the origin. */
tbBodyDef tbDefaultBodyDef(void);

/** Adds a body, which has no shapes yet. `body` gets its id, or zero, and may be NULL. */
tbResult tbCreateBody(tbWorld *world, const tbBodyDef *def, tbBodyId *body);

/** Destroys a body with its shapes and joints, and wakes what it held up. */
tbResult tbDestroyBody(tbWorld *world, tbBodyId body);

/** Reads all about a body. */
tbResult tbBody_GetInfo(tbWorld *world, tbBodyId body, tbBodyInfo *info);

/** Reads where a body's origin is, in metres. */
tbResult tbBody_GetPosition(tbWorld *world, tbBodyId body, tbVec2 *position);

/** Finds where a point of a body's own frame is in the world. */
tbResult tbBody_GetWorldPoint(tbWorld *world,
                              tbBodyId body,
                              tbVec2 localPoint,
                              tbVec2 *point);

/** Lists a body's shapes, oldest first. */
tbResult tbBody_GetShapes(tbWorld *world,
                          tbBodyId body,
                          tbShapeId *shapes,
                          size_t capacity,
                          size_t *count);

/** Lists what a body touches, asleep or awake. Sensors are left out. */
tbResult tbBody_GetContacts(tbWorld *world,
                            tbBodyId body,
                            tbContact *contacts,
                            size_t capacity,
                            size_t *count);

/** Changes what moves a body. It keeps its shapes and joints. */
tbResult tbBody_SetKind(tbWorld *world, tbBodyId body, tbBodyKind kind);

/** Puts a body's origin at `position`, past whatever lies between. It keeps its velocity. */
tbResult tbBody_Teleport(tbWorld *world, tbBodyId body, tbVec2 position, float angle);

/** Sets the velocity of a body's centre of mass, in m/s. */
tbResult tbBody_SetVelocity(tbWorld *world, tbBodyId body, tbVec2 velocity);

/** Sets a body's angular velocity, in rad/s. */
tbResult tbBody_SetSpin(tbWorld *world, tbBodyId body, float spin);

/** Sets a body's mass in kg. Its inertia changes in proportion. */
tbResult tbBody_SetMass(tbWorld *world, tbBodyId body, float mass);

/** Sets a body's moment of inertia about its centre of mass, in kg m^2. */
tbResult tbBody_SetInertia(tbWorld *world, tbBodyId body, float inertia);

/** Puts a body's centre of mass at a point of its own frame. */
tbResult tbBody_SetCenterOfMass(tbWorld *world, tbBodyId body, tbVec2 localPoint);

/** Sets the rate at which a body loses velocity, in 1/s. */
tbResult tbBody_SetLinearDamping(tbWorld *world, tbBodyId body, float rate);

/** Sets the rate at which a body loses spin, in 1/s. */
tbResult tbBody_SetAngularDamping(tbWorld *world, tbBodyId body, float rate);

/** Sets how strongly gravity pulls at a body. */
tbResult tbBody_SetGravityScale(tbWorld *world, tbBodyId body, float scale);

/** Keeps anything from changing a body's spin, or lets it turn freely again. */
tbResult tbBody_SetRotationLocked(tbWorld *world, tbBodyId body, bool isLocked);

/**
 * Takes a body out of the world, or puts it back. While disabled it stays still, touches nothing
 * and is not found, but keeps its room and its id.
 */
tbResult tbBody_SetEnabled(tbWorld *world, tbBodyId body, bool isEnabled);

/** Sets the number that tells you what a body stands for. */
tbResult tbBody_SetTag(tbWorld *world, tbBodyId body, uint32_t tag);

/** Wakes a body, and all that sleeps with it. */
tbResult tbBody_Wake(tbWorld *world, tbBodyId body);

/** Pushes at a body's centre of mass throughout the next tick, in newtons. */
tbResult tbBody_ApplyForce(tbWorld *world, tbBodyId body, tbVec2 force);

/** Pushes a body at a world point throughout the next tick, in newtons. */
tbResult tbBody_ApplyForceAt(tbWorld *world, tbBodyId body, tbVec2 force, tbVec2 point);

/** Twists a body throughout the next tick, in N m. */
tbResult tbBody_ApplyTorque(tbWorld *world, tbBodyId body, float torque);

/** Strikes a body at its centre of mass, in N s. */
tbResult tbBody_ApplyImpulse(tbWorld *world, tbBodyId body, tbVec2 impulse);

/** Strikes a body at a world point, in N s. */
tbResult tbBody_ApplyImpulseAt(tbWorld *world, tbBodyId body, tbVec2 impulse, tbVec2 point);

/** Changes a body's angular momentum, in N m s. */
tbResult tbBody_ApplyAngularImpulse(tbWorld *world, tbBodyId body, float impulse);

/** A rectangle of this full width and height, centred on the body's origin. */
tbGeometry tbMakeBox(float width, float height);

/** A disc centred on the body's origin. */
tbGeometry tbMakeCircle(float radius);

/** All that lies within `radius` of the line from `start` to `end`. */
tbGeometry tbMakeCapsule(tbVec2 start, tbVec2 end, float radius);

/** A line with no thickness and no mass, solid from both sides. */
tbGeometry tbMakeSegment(tbVec2 start, tbVec2 end);

/** The convex hull of any number of points, grown by `rounding`, which may be zero. */
tbGeometry tbMakePolygon(const tbVec2 *points, size_t count, float rounding);

/** All that an outline of up to 128 points encloses, which may have dents. */
tbGeometry tbMakeConcave(const tbVec2 *points, size_t count);

/** Segments from each point to the next, for terrain. Nothing catches where they meet. */
tbGeometry tbMakeChain(const tbVec2 *points, size_t count);

/** A chain whose last point is joined to its first. */
tbGeometry tbMakeLoop(const tbVec2 *points, size_t count);

/** A friction of 0.6, and nothing else. */
tbMaterial tbDefaultMaterial(void);

/** A solid shape of the default material that collides with everything. */
tbShapeDef tbDefaultShapeDef(void);

/**
 * Adds a shape to a body, whose mass changes to match. `shape` gets its id, or zero, and may be
 * NULL.
 */
tbResult tbCreateShape(tbWorld *world,
                       tbBodyId body,
                       const tbShapeDef *def,
                       const tbGeometry *geometry,
                       tbShapeId *shape);

/** Takes a shape or a tile map off its body, whose mass changes to match. */
tbResult tbDestroyShape(tbWorld *world, tbShapeId shape);

/** Reads all about a shape. */
tbResult tbShape_GetInfo(tbWorld *world, tbShapeId shape, tbShapeInfo *info);

/** Sets all that a shape is made of. */
tbResult tbShape_SetMaterial(tbWorld *world, tbShapeId shape, const tbMaterial *material);

/** Sets a shape's mass for each square metre, in kg. Its body's mass changes to match. */
tbResult tbShape_SetDensity(tbWorld *world, tbShapeId shape, float density);

/** Sets the number that tells you what a shape stands for. */
tbResult tbShape_SetTag(tbWorld *world, tbShapeId shape, uint32_t tag);

/** Sets the layers that a shape lies on, and those that it collides with. */
tbResult tbShape_SetFilter(tbWorld *world, tbShapeId shape, uint32_t layers, uint32_t mask);

/** A map with no cells yet. */
tbTileMapDef tbDefaultTileMapDef(void);

/**
 * Adds a tile map to a fixed or kinematic body, as one shape. `shape` gets its id, or zero, and
 * may be NULL.
 */
tbResult tbCreateTileMap(tbWorld *world,
                         tbBodyId body,
                         const tbShapeDef *def,
                         const tbTileMapDef *map,
                         tbShapeId *shape);

/** Reads what a cell of a tile map holds. */
tbResult tbTileMap_GetTile(tbWorld *world, tbShapeId map, tbCell cell, tbTile *tile);

/** Changes a cell of a tile map, and wakes what is on or near it. */
tbResult tbTileMap_SetTile(tbWorld *world, tbShapeId map, tbCell cell, tbTile tile);

/** Finds the cell of a tile map that has a point of the world, if any does. */
tbResult tbTileMap_GetCellAt(tbWorld *world, tbShapeId map, tbVec2 point, tbCell *cell);

/** A joint of some kind with no limits, motor or spring, which still needs its bodies and anchor. */
tbJointDef tbDefaultJointDef(tbJointKind kind);

/**
 * Joins two bodies, of which at least one is dynamic. `joint` gets its id, or zero, and may be
 * NULL.
 */
tbResult tbCreateJoint(tbWorld *world, const tbJointDef *def, tbJointId *joint);

/** Destroys a joint, and wakes its bodies. */
tbResult tbDestroyJoint(tbWorld *world, tbJointId joint);

/** Reads all about a joint. */
tbResult tbJoint_GetInfo(tbWorld *world, tbJointId joint, tbJointInfo *info);

/** Sets a joint's motor. A `strength` of zero switches it off. */
tbResult tbJoint_SetMotor(tbWorld *world, tbJointId joint, float speed, float strength);

/** Sets a joint's limits. One that is beyond them is moved back. */
tbResult tbJoint_SetLimits(tbWorld *world, tbJointId joint, float lower, float upper);

/** Takes a joint's limits away. */
tbResult tbJoint_ClearLimits(tbWorld *world, tbJointId joint);

/** Sets the length of a distance joint or a rope, as a winch would, in metres. */
tbResult tbJoint_SetLength(tbWorld *world, tbJointId joint, float length);

/** Sets a joint's spring: `stiffness` in N/m, and `damping` in N s/m. */
tbResult tbJoint_SetStiffness(tbWorld *world,
                              tbJointId joint,
                              float stiffness,
                              float damping);

/** Moves the target of a drag to a point of the world. */
tbResult tbJoint_SetTarget(tbWorld *world, tbJointId joint, tbVec2 target);

/** Lists all joints, oldest first. */
tbResult tbWorld_GetJoints(tbWorld *world, tbJointId *joints, size_t capacity, size_t *count);

/** A character that walks on slopes of up to 45 degrees, and over steps of up to 0.25 m. */
tbCharacter tbDefaultCharacter(tbBodyId body);

/**
 * Finds how far a character gets in a tick at `velocity`, and gives its body the velocity that
 * takes it there. Call this once before each step. Gravity and jumps are yours to add.
 */
tbResult tbWorld_MoveCharacter(tbWorld *world,
                               const tbCharacter *character,
                               tbVec2 velocity,
                               float seconds,
                               tbMovement *movement);

/** Finds every shape that is not a sensor. */
tbQueryFilter tbDefaultQueryFilter(void);

/** Finds the first shape on the way from `origin` to `origin + travel`, but none that it starts in. */
tbResult tbWorld_CastRay(tbWorld *world,
                         tbVec2 origin,
                         tbVec2 travel,
                         const tbQueryFilter *filter,
                         tbCastHit *hit);

/** Lists every shape that a ray enters, nearest first. */
tbResult tbWorld_CastRayAll(tbWorld *world,
                            tbVec2 origin,
                            tbVec2 travel,
                            const tbQueryFilter *filter,
                            tbCastHit *hits,
                            size_t capacity,
                            size_t *count);

/**
 * Finds the first shape that an outline of up to 32 sides meets as it slides by `travel` from
 * `position`. The hit's fraction stops it half a millimetre short.
 */
tbResult tbWorld_CastShape(tbWorld *world,
                           const tbGeometry *geometry,
                           tbVec2 position,
                           tbVec2 travel,
                           const tbQueryFilter *filter,
                           tbCastHit *hit);

/** Lists the shapes that contain a point, in no particular order. */
tbResult tbWorld_OverlapPoint(tbWorld *world,
                              tbVec2 point,
                              const tbQueryFilter *filter,
                              tbOverlap *overlaps,
                              size_t capacity,
                              size_t *count);

/** Lists the shapes whose outlines reach into an upright box, in no particular order. */
tbResult tbWorld_OverlapAABB(tbWorld *world,
                             tbAABB area,
                             const tbQueryFilter *filter,
                             tbOverlap *overlaps,
                             size_t capacity,
                             size_t *count);

/** Lists the shapes that an outline of up to 32 sides would overlap at `position`. */
tbResult tbWorld_OverlapShape(tbWorld *world,
                              const tbGeometry *geometry,
                              tbVec2 position,
                              const tbQueryFilter *filter,
                              tbOverlap *overlaps,
                              size_t capacity,
                              size_t *count);

/** A camera for a screen of some size, with `scale` pixels for each metre. */
tbCamera tbMakeCamera(uint16_t width, uint16_t height, float scale);

/**
 * Lists the corners of every enabled shape in pixels, and of the tiles that are in view. Each
 * convex piece is a run of values: its number of corners, its radius, the low 16 bits of its body's
 * tag, and then x and y for each corner. One corner makes a circle, and two a capsule or a segment.
 * `capacity` and `count` are in values, of which a box takes 11.
 */
tbResult tbWorld_GetCorners(tbWorld *world,
                            const tbCamera *camera,
                            int16_t *values,
                            size_t capacity,
                            size_t *count);

/**
 * Lists four values for every enabled body, oldest first, for sprites: x and y in pixels, its angle
 * in counter-clockwise degrees, and the low 16 bits of its tag. `capacity` and `count` are in values.
 */
tbResult tbWorld_GetPoses(tbWorld *world,
                          const tbCamera *camera,
                          int16_t *values,
                          size_t capacity,
                          size_t *count);

/** Finds how many bytes tbWorld_Save would write now. */
tbResult tbWorld_GetSavedSize(tbWorld *world, size_t *size);

/**
 * Writes a whole world to `bytes`, in a format that every target and later release can load.
 * `size` gets how many it took, and may be NULL.
 */
tbResult tbWorld_Save(tbWorld *world, void *bytes, size_t capacity, size_t *size);

/** Makes this the world that was saved at the start of `bytes`. The saved world's ids work here. */
tbResult tbWorld_Load(tbWorld *world, const void *bytes, size_t size);

/**
 * Like tbWorld_Save, through a page of any size, such as that of flash. `write` gets it each time
 * it is full; the last may be shorter. The world is locked meanwhile.
 */
tbResult tbWorld_SavePages(tbWorld *world,
                           void *page,
                           size_t pageSize,
                           tbWriteFcn write,
                           void *context);

/**
 * Like tbWorld_Load, through a page of any size. All is read and checked before anything changes,
 * and then read again. Storage that fails only in that last pass leaves the world empty.
 */
tbResult tbWorld_LoadPages(tbWorld *world,
                           void *page,
                           size_t pageSize,
                           tbReadFcn read,
                           void *context);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TUMBLEBOX_H */
