// Drops a box again and again. Open the Serial Plotter at 115200 baud to watch it bounce.
#include <tumblebox.h>

const tbVec2 START = {0.0f, 2.0f};

uint8_t buffer[4096];
tbWorld *world;
tbBodyId box;

tbBodyId addBox(tbBodyKind kind, tbVec2 position, tbGeometry geometry) {
    tbBodyDef def = tbDefaultBodyDef();
    def.kind = kind;
    def.position = position;
    tbShapeDef shape = tbDefaultShapeDef();
    shape.material.restitution = 0.5f;
    tbBodyId body = {};
    tbCreateBody(world, &def, &body);
    tbCreateShape(world, body, &shape, &geometry, nullptr);
    return body;
}

void setup() {
    Serial.begin(115200);
    tbCreateWorld(buffer, sizeof buffer, &world);
    addBox(TB_BODY_FIXED, {0.0f, -0.5f}, tbMakeBox(10.0f, 1.0f));
    box = addBox(TB_BODY_DYNAMIC, START, tbMakeBox(0.5f, 0.5f));
}

void loop() {
    tbWorld_Step(world, 1.0f / 60.0f);
    tbBodyInfo info;
    tbResult result = tbBody_GetInfo(world, box, &info);
    if (result != TB_OK) {
        Serial.println(tbResult_GetMessage(result));
    } else if (info.isAsleep) {
        tbBody_Teleport(world, box, START, 0.3f);
    } else {
        Serial.println(info.position.y);
    }
    delay(16);
}
