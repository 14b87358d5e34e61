// Bodies, shapes and joints.
#include "glue.h"

NATIVE(create_body) {
    tbWorld *world = world_in(args[0]);
    tbBodyDef def = tbDefaultBodyDef();
    unpack(args + 1, "uvfvfffffub", &def.kind, &def.position, &def.angle, &def.originVelocity,
           &def.spin, &def.mass, &def.linearDamping, &def.angularDamping, &def.gravityScale,
           &def.tag, &def.lockRotation);
    tbBodyId body;
    check(world, tbCreateBody(world, &def, &body));
    return mp_obj_new_int_from_uint(body.bits);
}

static tbMaterial material_of(mp_obj_t values) {
    tbMaterial material = tbDefaultMaterial();
    unpack_tuple(values, "ffff", &material.friction, &material.restitution, &material.surfaceSpeed,
                 &material.rollingResistance);
    return material;
}

// Reads the arguments that a shape and a tile map share: a body, a material and the rest.
static tbShapeDef shape_def_of(const mp_obj_t *args, tbBodyId *body) {
    tbShapeDef def = tbDefaultShapeDef();
    unpack(args + 1, "u", body);
    def.material = material_of(args[2]);
    unpack_tuple(args[3], "fuuubbbb", &def.density, &def.layers, &def.mask, &def.tag, &def.isSensor,
                 &def.isOneWay, &def.enableEvents, &def.enableHook);
    return def;
}

NATIVE(create_shape) {
    tbWorld *world = world_in(args[0]);
    tbBodyId body;
    tbShapeDef def = shape_def_of(args, &body);
    tbGeometry geometry = geometry_of(args[4]);
    tbShapeId shape;
    check(world, tbCreateShape(world, body, &def, &geometry, &shape));
    return mp_obj_new_int_from_uint(shape.bits);
}

NATIVE(create_tile_map) {
    tbWorld *world = world_in(args[0]);
    tbBodyId body;
    tbShapeDef def = shape_def_of(args, &body);
    const mp_obj_t *layout = items_of(args[4], 6);
    tbTileMapDef map = tbDefaultTileMapDef();
    unpack(layout, "HHfv", &map.columns, &map.rows, &map.cellSize, &map.offset);
    mp_obj_t *values;
    mp_obj_get_array(layout[4], &map.materialCount, &values);
    tbMaterial *materials = m_new(tbMaterial, map.materialCount);
    for (size_t index = 0; index < map.materialCount; index++) {
        materials[index] = material_of(values[index]);
    }
    mp_buffer_info_t tiles;
    mp_get_buffer_raise(layout[5], &tiles, MP_BUFFER_READ);
    if (tiles.len != (size_t)map.columns * map.rows) {
        mp_raise_ValueError("a tile map needs a tile for each cell");
    }
    map.materials = materials;
    map.tiles = tiles.buf;
    tbShapeId shape;
    check(world, tbCreateTileMap(world, body, &def, &map, &shape));
    return mp_obj_new_int_from_uint(shape.bits);
}

NATIVE(create_joint) {
    tbWorld *world = world_in(args[0]);
    tbJointDef def = tbDefaultJointDef(TB_JOINT_HINGE);
    tbVec2 limits, motor, spring;
    unpack(args + 1, "uuuvvvffbbvvv", &def.kind, &def.bodyA, &def.bodyB, &def.anchor, &def.anchorB,
           &def.axis, &def.length, &def.maxForce, &def.collide, &def.enableLimits, &limits, &motor,
           &spring);
    def.lower = limits.x;
    def.upper = limits.y;
    def.motorSpeed = motor.x;
    def.motorStrength = motor.y;
    def.hertz = spring.x;
    def.dampingRatio = spring.y;
    tbJointId joint;
    check(world, tbCreateJoint(world, &def, &joint));
    return mp_obj_new_int_from_uint(joint.bits);
}

static uint32_t id_in(const mp_obj_t *args) { return mp_obj_get_int_truncated(args[1]); }

#define BODY ((tbBodyId){id_in(args)})
#define SHAPE ((tbShapeId){id_in(args)})
#define JOINT ((tbJointId){id_in(args)})

NATIVE(body_field) {
    tbWorld *world = world_in(args[0]);
    tbBodyInfo info;
    check(world, tbBody_GetInfo(world, BODY, &info));
    return pick(args[2], "uvfvffffffubbbv", &info.kind, &info.position, &info.angle, &info.velocity,
                &info.spin, &info.mass, &info.inertia, &info.linearDamping, &info.angularDamping,
                &info.gravityScale, &info.tag, &info.isRotationLocked, &info.isEnabled,
                &info.isAsleep, &info.centerOfMass);
}

NATIVE(shape_field) {
    tbWorld *world = world_in(args[0]);
    tbShapeInfo info;
    check(world, tbShape_GetInfo(world, SHAPE, &info));
    const tbMaterial *material = &info.def.material;
    return pick(args[2], "fffffuuuu", &material->friction, &material->restitution,
                &material->surfaceSpeed, &material->rollingResistance, &info.def.density,
                &info.def.tag, &info.def.layers, &info.def.mask, &info.body);
}

NATIVE(joint_field) {
    tbWorld *world = world_in(args[0]);
    tbJointInfo info;
    check(world, tbJoint_GetInfo(world, JOINT, &info));
    tbVec2 motor = {info.motorSpeed, info.motorStrength}, limits = {info.lower, info.upper};
    return pick(args[2], "fffvfvvuUvvbvfffbb", &info.angle, &info.translation, &info.length,
                &info.reactionForce, &info.reactionTorque, &info.anchors[0], &info.anchors[1],
                &info.kind, info.bodies, &motor, &limits, &info.hasLimits, &info.axis,
                &info.stiffness, &info.damping, &info.maxForce, &info.collide, &info.isActive);
}

NATIVE(set_material) {
    tbWorld *world = world_in(args[0]);
    tbMaterial material = material_of(args[2]);
    check(world, tbShape_SetMaterial(world, SHAPE, &material));
    return mp_const_none;
}

NATIVE(get_tile) {
    tbWorld *world = world_in(args[0]);
    tbCell cell;
    unpack(args + 2, "c", &cell);
    tbTile tile;
    check(world, tbTileMap_GetTile(world, SHAPE, cell, &tile));
    return MP_OBJ_NEW_SMALL_INT(tile);
}

NATIVE(cell_at) {
    tbWorld *world = world_in(args[0]);
    tbVec2 point;
    unpack(args + 2, "v", &point);
    tbCell cell;
    check(world, tbTileMap_GetCellAt(world, SHAPE, point, &cell));
    return pick(MP_OBJ_NEW_SMALL_INT(0), "c", &cell);
}

// An argument of a change, whose member is named as its letter of the format.
typedef union {
    float f;
    tbVec2 v;
    tbCell c;
    uint32_t u;
    uint8_t B;
    bool b;
} Value;

// Defines a function of a world, an id and up to two values, `a` and `b`, that has no answer.
#define CHANGE(name, format, function, ...)                                                        \
    NATIVE(name) {                                                                                 \
        tbWorld *world = world_in(args[0]);                                                        \
        Value a, b;                                                                                \
        unpack(args + 2, format, &a, &b);                                                          \
        check(world, function(world, __VA_ARGS__));                                                \
        return mp_const_none;                                                                      \
    }

CHANGE(remove_body, "", tbDestroyBody, BODY)
CHANGE(wake, "", tbBody_Wake, BODY)
CHANGE(teleport, "vf", tbBody_Teleport, BODY, a.v, b.f)
CHANGE(set_kind, "u", tbBody_SetKind, BODY, a.u)
CHANGE(set_velocity, "v", tbBody_SetVelocity, BODY, a.v)
CHANGE(set_spin, "f", tbBody_SetSpin, BODY, a.f)
CHANGE(set_mass, "f", tbBody_SetMass, BODY, a.f)
CHANGE(set_inertia, "f", tbBody_SetInertia, BODY, a.f)
CHANGE(set_linear_damping, "f", tbBody_SetLinearDamping, BODY, a.f)
CHANGE(set_angular_damping, "f", tbBody_SetAngularDamping, BODY, a.f)
CHANGE(set_gravity_scale, "f", tbBody_SetGravityScale, BODY, a.f)
CHANGE(set_body_tag, "u", tbBody_SetTag, BODY, a.u)
CHANGE(lock_rotation, "b", tbBody_SetRotationLocked, BODY, a.b)
CHANGE(set_enabled, "b", tbBody_SetEnabled, BODY, a.b)
CHANGE(apply_force, "v", tbBody_ApplyForce, BODY, a.v)
CHANGE(apply_force_at, "vv", tbBody_ApplyForceAt, BODY, a.v, b.v)
CHANGE(apply_torque, "f", tbBody_ApplyTorque, BODY, a.f)
CHANGE(apply_impulse, "v", tbBody_ApplyImpulse, BODY, a.v)
CHANGE(apply_impulse_at, "vv", tbBody_ApplyImpulseAt, BODY, a.v, b.v)
CHANGE(remove_shape, "", tbDestroyShape, SHAPE)
CHANGE(set_density, "f", tbShape_SetDensity, SHAPE, a.f)
CHANGE(set_shape_tag, "u", tbShape_SetTag, SHAPE, a.u)
CHANGE(set_filter, "uu", tbShape_SetFilter, SHAPE, a.u, b.u)
CHANGE(set_tile, "cB", tbTileMap_SetTile, SHAPE, a.c, b.B)
CHANGE(remove_joint, "", tbDestroyJoint, JOINT)
CHANGE(set_motor, "ff", tbJoint_SetMotor, JOINT, a.f, b.f)
CHANGE(set_limits, "ff", tbJoint_SetLimits, JOINT, a.f, b.f)
CHANGE(clear_limits, "", tbJoint_ClearLimits, JOINT)
CHANGE(set_length, "f", tbJoint_SetLength, JOINT, a.f)
CHANGE(set_target, "v", tbJoint_SetTarget, JOINT, a.v)

const Export body_exports[] = {
    EXPORT(create_body, 12),
    EXPORT(create_shape, 5),
    LARGE(create_tile_map, 5),
    LARGE(create_joint, 14),
    EXPORT(body_field, 3),
    EXPORT(shape_field, 3),
    LARGE(joint_field, 3),
    EXPORT(set_material, 3),
    LARGE(get_tile, 3),
    LARGE(cell_at, 3),
    EXPORT(remove_body, 2),
    EXPORT(wake, 2),
    EXPORT(teleport, 4),
    EXPORT(set_kind, 3),
    EXPORT(set_velocity, 3),
    EXPORT(set_spin, 3),
    EXPORT(set_mass, 3),
    EXPORT(set_inertia, 3),
    EXPORT(set_linear_damping, 3),
    EXPORT(set_angular_damping, 3),
    EXPORT(set_gravity_scale, 3),
    EXPORT(set_body_tag, 3),
    EXPORT(lock_rotation, 3),
    EXPORT(set_enabled, 3),
    EXPORT(apply_force, 3),
    EXPORT(apply_force_at, 4),
    EXPORT(apply_torque, 3),
    EXPORT(apply_impulse, 3),
    EXPORT(apply_impulse_at, 4),
    EXPORT(remove_shape, 2),
    EXPORT(set_density, 3),
    EXPORT(set_shape_tag, 3),
    EXPORT(set_filter, 4),
    LARGE(set_tile, 4),
    LARGE(remove_joint, 2),
    LARGE(set_motor, 4),
    LARGE(set_limits, 4),
    LARGE(clear_limits, 2),
    LARGE(set_length, 3),
    LARGE(set_target, 3),
    {0},
};
