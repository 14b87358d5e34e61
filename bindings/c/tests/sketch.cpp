// Runs the Arduino example as C++, with just enough of Arduino to watch the box fall and bounce.
#include <cstdlib>

static struct {
    float lowest = 10.0f, rebound = 0.0f;

    void begin(int) {}
    void println(const char *) { std::abort(); }
    void println(float height) {
        lowest = height < lowest ? height : lowest;
        rebound = height - lowest > rebound ? height - lowest : rebound;
    }
} Serial;

static void delay(int) {}

#include "../arduino/examples/FallingBox/FallingBox.ino"

int main() {
    setup();
    for (int tick = 0; tick < 90; tick++) {
        loop();
    }
    bool has_bounced = Serial.lowest > 0.24f && Serial.lowest < 0.3f && Serial.rebound > 0.3f;
    return has_bounced ? EXIT_SUCCESS : EXIT_FAILURE;
}
