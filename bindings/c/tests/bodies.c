// Worlds, bodies, shapes, joints and saving.
#include <string.h>

#include "check.h"

static void a_crate_rests_on_the_floor_with_its_weight(void) {
    tbBodyId floor;
    tbWorld *world = world_with_floor(&floor);
    tbBodyId crate = add_crate(world, V(0, 2));
    run(world, 120);
    tbVec2 position;
    OK(tbBody_GetPosition(world, crate, &position));
    NEAR(position.y, 0.5f);
    tbContact contact;
    size_t count;
    OK(tbBody_GetContacts(world, crate, &contact, 1, &count));
    CHECK(count == 1 && contact.otherBody.bits == floor.bits && contact.cell.row == -1);
    NEAR(contact.force.y, 9.81f);
    CHECK(info_of(world, crate).isAsleep);
    OK(tbBody_Wake(world, crate));
    CHECK(!info_of(world, crate).isAsleep);
}

static void pushes_obey_newton(void) {
    tbWorld *world = empty_world();
    OK(tbWorld_SetGravity(world, V(0, 0)));
    tbBodyId crate = add_crate(world, V(0, 0));
    OK(tbBody_SetMass(world, crate, 2));
    OK(tbBody_SetInertia(world, crate, 4));
    OK(tbBody_ApplyImpulse(world, crate, V(2, 0)));
    OK(tbBody_ApplyImpulseAt(world, crate, V(0, 4), V(1, 0)));
    OK(tbBody_ApplyAngularImpulse(world, crate, 4));
    OK(tbBody_ApplyForce(world, crate, V(120, 0)));
    OK(tbBody_ApplyForceAt(world, crate, V(0, 240), V(1, 0)));
    OK(tbBody_ApplyTorque(world, crate, 240));
    run(world, 1);
    tbBodyInfo info = info_of(world, crate);
    NEAR(info.velocity.x, 2);
    NEAR(info.velocity.y, 4);
    NEAR(info.spin, 4);
}

static void what_is_set_reads_back(void) {
    tbWorld *world = empty_world();
    tbBodyId crate = add_crate(world, V(0, 0));
    OK(tbBody_Teleport(world, crate, V(4, 5), 1.5708f));
    OK(tbWorld_ShiftOrigin(world, V(1, 1)));
    OK(tbBody_SetCenterOfMass(world, crate, V(0.25f, 0)));
    OK(tbBody_SetSpin(world, crate, 6));
    OK(tbBody_SetLinearDamping(world, crate, 7));
    OK(tbBody_SetAngularDamping(world, crate, 8));
    OK(tbBody_SetGravityScale(world, crate, 9));
    OK(tbBody_SetTag(world, crate, 10));
    tbBodyInfo info = info_of(world, crate);
    CHECK(info.spin == 6 && info.linearDamping == 7 && info.angularDamping == 8);
    CHECK(info.gravityScale == 9 && info.tag == 10);
    NEAR(info.centerOfMass.y, 4.25f);
    tbVec2 point;
    OK(tbBody_GetWorldPoint(world, crate, V(1, 0), &point));
    NEAR(point.x, 3);
    NEAR(point.y, 5);
    OK(tbBody_SetRotationLocked(world, crate, true));
    OK(tbBody_SetKind(world, crate, TB_BODY_KINEMATIC));
    OK(tbBody_SetEnabled(world, crate, false));
    info = info_of(world, crate);
    CHECK(info.isRotationLocked && info.kind == TB_BODY_KINEMATIC && !info.isEnabled);

    tbSettings settings = tbPreciseSettings();
    OK(tbWorld_SetSettings(world, &settings));
    OK(tbWorld_GetSettings(world, &settings));
    CHECK(settings.velocitySweeps > tbDefaultSettings().velocitySweeps);
}

static void a_definition_gives_the_velocity_of_the_origin(void) {
    tbWorld *world = empty_world();
    tbBodyDef def = tbDefaultBodyDef();
    def.kind = TB_BODY_DYNAMIC;
    def.originVelocity = V(3, 0);
    def.spin = 2;
    tbBodyId body;
    OK(tbCreateBody(world, &def, &body));
    tbGeometry aside = tbMakeCircle(0.5f);
    aside.offset = V(1, 0);
    add_shape(world, body, aside);
    CHECK(info_of(world, body).velocity.x == 3 && info_of(world, body).velocity.y == 2);
}

static void a_material_of_zeros_is_frictionless(void) {
    tbWorld *world = empty_world();
    tbShapeId shape = add_shape(world, add_body(world, TB_BODY_FIXED, V(0, 0)), tbMakeCircle(1));
    tbMaterial zeros = {0};
    tbShapeInfo info;
    OK(tbShape_SetMaterial(world, shape, &zeros));
    OK(tbShape_GetInfo(world, shape, &info));
    CHECK(info.def.material.friction == 0);
}

static void shapes_have_their_extents_and_materials(void) {
    tbWorld *world = empty_world();
    tbBodyId body = add_body(world, TB_BODY_FIXED, V(0, 0));
    const tbVec2 dented[] = {{0, 0}, {3, 0}, {3, 2}, {1, 1}, {0, 2}};
    tbGeometry turned = tbMakeBox(1, 4);
    turned.angle = 1.5708f;
    turned.offset = V(1, 0);
    const tbGeometry reaching_to_3[] = {turned,
                                        tbMakeCircle(3),
                                        tbMakeSegment(V(0, 0), V(3, 1)),
                                        tbMakeConcave(dented, 5),
                                        tbMakeChain(dented, 5),
                                        tbMakeLoop(dented, 5)};
    tbShapeId shape;
    tbShapeInfo info;
    for (int index = 0; index < 6; index++) {
        shape = add_shape(world, body, reaching_to_3[index]);
        OK(tbShape_GetInfo(world, shape, &info));
        NEAR(info.bounds.max.x, 3);
    }
    tbMaterial ice = tbDefaultMaterial();
    ice.friction = 0;
    OK(tbShape_SetMaterial(world, shape, &ice));
    OK(tbShape_SetDensity(world, shape, 2));
    OK(tbShape_SetTag(world, shape, 3));
    OK(tbShape_SetFilter(world, shape, 4, 5));
    OK(tbShape_GetInfo(world, shape, &info));
    CHECK(info.def.material.friction == 0 && info.def.density == 2 && info.def.tag == 3);
    CHECK(info.def.layers == 4 && info.def.mask == 5 && info.body.bits == body.bits);
    OK(tbDestroyShape(world, shape));
    tbShapeId first_two[2];
    size_t count;
    OK(tbBody_GetShapes(world, body, first_two, 2, &count));
    CHECK(count == 5);
}

static tbJointId hang_crate(tbWorld *world, tbJointKind kind, tbBodyId *crate) {
    tbJointDef def = tbDefaultJointDef(kind);
    *crate = def.bodyB = add_crate(world, V(0, 0));
    def.bodyA = kind == TB_JOINT_DRAG ? *crate : add_body(world, TB_BODY_FIXED, V(0, 0));
    def.anchor = V(0, 1);
    def.axis = V(1, 0);
    tbJointId joint = {0};
    OK(tbCreateJoint(world, &def, &joint));
    return joint;
}

static void every_joint_bears_a_crate(void) {
    for (tbJointKind kind = TB_JOINT_HINGE; kind <= TB_JOINT_DRAG; kind++) {
        tbWorld *world = empty_world();
        tbBodyId crate;
        tbJointId joint = hang_crate(world, kind, &crate);
        run(world, 60);
        tbJointInfo info;
        OK(tbJoint_GetInfo(world, joint, &info));
        CHECK(info.kind == kind);
        NEAR(info.reactionForce.y, 9.81f);
        OK(tbDestroyJoint(world, joint));
        size_t count;
        OK(tbWorld_GetJoints(world, NULL, 0, &count));
        CHECK(count == 0);
    }
}

static void joints_can_be_steered(void) {
    tbBodyId crate;
    tbWorld *world = empty_world();
    tbJointId joint = hang_crate(world, TB_JOINT_SLIDER, &crate);
    OK(tbJoint_SetMotor(world, joint, 1, 1000));
    OK(tbJoint_SetLimits(world, joint, 0, 0.5f));
    run(world, 60);
    NEAR(info_of(world, crate).position.x, 0.5f);
    OK(tbJoint_ClearLimits(world, joint));
    run(world, 60);
    NEAR(info_of(world, crate).position.x, 1.5f);

    OK(tbWorld_Clear(world));
    joint = hang_crate(world, TB_JOINT_DISTANCE, &crate);
    OK(tbJoint_SetLength(world, joint, 2));
    OK(tbJoint_SetStiffness(world, joint, 98.1f, 20));
    run(world, 120);
    NEAR(info_of(world, crate).position.y, -1.1f);

    OK(tbWorld_Clear(world));
    OK(tbJoint_SetTarget(world, hang_crate(world, TB_JOINT_DRAG, &crate), V(0, 3)));
    run(world, 120);
    NEAR(info_of(world, crate).position.y, 2);
}

static tbJointInfo joint_info(tbWorld *world, tbJointId joint) {
    tbJointInfo info = {0};
    OK(tbJoint_GetInfo(world, joint, &info));
    return info;
}

static void what_a_joint_is_given_reads_back(void) {
    tbBodyId crate;
    tbWorld *world = empty_world();
    tbJointId joint = hang_crate(world, TB_JOINT_SLIDER, &crate);
    tbJointInfo info = joint_info(world, joint);
    CHECK(info.axis.x == 1 && info.axis.y == 0 && info.isActive);
    CHECK(!info.hasLimits && !info.collide && info.motorStrength == 0 && info.stiffness == 0);
    OK(tbJoint_SetMotor(world, joint, 1, 2));
    OK(tbJoint_SetLimits(world, joint, -3, 4));
    OK(tbJoint_SetStiffness(world, joint, 5, 6));
    info = joint_info(world, joint);
    CHECK(info.motorSpeed == 1 && info.motorStrength == 2);
    CHECK(info.hasLimits && info.lower == -3 && info.upper == 4);
    CHECK(info.stiffness == 5 && info.damping == 6 && info.maxForce == 0);
    OK(tbJoint_ClearLimits(world, joint));
    OK(tbBody_SetEnabled(world, crate, false));
    info = joint_info(world, joint);
    CHECK(!info.hasLimits && info.lower == 0 && info.upper == 0 && !info.isActive);

    tbJointDef def = tbDefaultJointDef(TB_JOINT_DRAG);
    def.bodyA = add_crate(world, V(0, 0));
    def.maxForce = 7;
    OK(tbCreateJoint(world, &def, &joint));
    info = joint_info(world, joint);
    CHECK(info.maxForce == 7 && info.motorStrength == 0 && info.axis.x == 0 && info.axis.y == 0);

    def = tbDefaultJointDef(TB_JOINT_HINGE);
    def.bodyA = add_crate(world, V(0, 0));
    def.bodyB = add_crate(world, V(1, 0));
    def.collide = true;
    OK(tbCreateJoint(world, &def, &joint));
    CHECK(joint_info(world, joint).collide);
}

static uint8_t storage[2048];

static bool write_page(size_t offset, const uint8_t *bytes, size_t size, void *is_sound) {
    memcpy(storage + offset, bytes, size);
    return is_sound != NULL;
}

static int32_t read_page(size_t offset, uint8_t *bytes, size_t size, void *is_sound) {
    memcpy(bytes, storage + offset, size);
    return is_sound != NULL ? (int32_t)size : -1;
}

static void saves_and_copies_play_on_alike(void) {
    static uint8_t saved[1024], other_buffer[4096];
    uint8_t page[32];
    tbBodyId floor;
    tbWorld *world = world_with_floor(&floor), *other;
    add_crate(world, V(0, 1));
    add_crate(world, V(0.6f, 2.5f));
    run(world, 20);
    size_t size, wanted;
    OK(tbWorld_GetSavedSize(world, &wanted));
    OK(tbWorld_Save(world, saved, sizeof saved, &size));
    OK(tbWorld_SavePages(world, page, sizeof page, write_page, storage));
    CHECK(size == wanted && memcmp(saved, storage, size) == 0);
    OK(tbCreateWorld(other_buffer, sizeof other_buffer, &other));
    OK(tbWorld_CopyFrom(other, world));
    run(world, 40);
    run(other, 40);
    CHECK(hash_of(other) == hash_of(world));
    OK(tbWorld_Load(other, saved, size));
    run(other, 40);
    CHECK(hash_of(other) == hash_of(world));
    OK(tbWorld_LoadPages(other, page, sizeof page, read_page, storage));
    run(other, 40);
    CHECK(hash_of(other) == hash_of(world));

    CHECK(tbWorld_Save(world, saved, 8, NULL) == TB_ERROR_OUT_OF_MEMORY);
    CHECK(memcmp(saved, storage, size) == 0);
    CHECK(tbWorld_Load(other, storage, size - 1) == TB_ERROR_BAD_SAVE);
    CHECK(tbWorld_SavePages(world, page, sizeof page, write_page, NULL) == TB_ERROR_STORAGE);
    CHECK(tbWorld_LoadPages(other, page, sizeof page, read_page, NULL) == TB_ERROR_STORAGE);
    CHECK(tbWorld_SavePages(world, page, 0, write_page, storage) != TB_OK);
    CHECK(hash_of(other) == hash_of(world));
}

static void a_load_or_a_copy_revives_an_id(void) {
    static uint8_t other_buffer[2048];
    tbWorld *world = empty_world(), *other;
    tbBodyId crate = add_crate(world, V(0, 0));
    CHECK(crate.bits == 1); // Rust's first id is 0.
    OK(tbWorld_Save(world, storage, sizeof storage, NULL));
    OK(tbCreateWorld(other_buffer, sizeof other_buffer, &other));
    OK(tbWorld_CopyFrom(other, world));
    OK(tbDestroyBody(world, crate));
    tbBodyId later = add_crate(world, V(0, 0));
    OK(tbWorld_Load(world, storage, sizeof storage));
    OK(tbDestroyBody(world, crate));
    OK(tbWorld_CopyFrom(world, other));
    OK(tbBody_Wake(world, crate));
    add_crate(world, V(0, 0));
    CHECK(tbBody_Wake(world, later) == TB_ERROR_STALE_ID);
}

static int32_t read_until_worn_out(size_t offset, uint8_t *bytes, size_t size, void *reads_left) {
    return read_page(offset, bytes, size, (*(int *)reads_left)-- > 0 ? storage : NULL);
}

static void storage_that_fails_at_the_last_read_empties_the_world(void) {
    uint8_t page[32];
    tbWorld *world = empty_world();
    add_crate(world, V(0, 0));
    OK(tbWorld_Save(world, storage, sizeof storage, NULL));
    int reads_left = 1000;
    OK(tbWorld_LoadPages(world, page, sizeof page, read_until_worn_out, &reads_left));
    reads_left = 1000 - reads_left - 1;
    CHECK(tbWorld_LoadPages(world, page, sizeof page, read_until_worn_out, &reads_left) ==
          TB_ERROR_STORAGE);
    size_t count;
    OK(tbWorld_GetBodies(world, NULL, 0, &count));
    CHECK(count == 0);
}

void test_bodies(void) {
    a_crate_rests_on_the_floor_with_its_weight();
    pushes_obey_newton();
    what_is_set_reads_back();
    a_definition_gives_the_velocity_of_the_origin();
    a_material_of_zeros_is_frictionless();
    shapes_have_their_extents_and_materials();
    every_joint_bears_a_crate();
    joints_can_be_steered();
    what_a_joint_is_given_reads_back();
    saves_and_copies_play_on_alike();
    a_load_or_a_copy_revives_an_id();
    storage_that_fails_at_the_last_read_empties_the_world();
}
