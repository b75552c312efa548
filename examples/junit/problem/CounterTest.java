import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CounterTest {
    private final Counter counter = new Counter();

    @Test
    void startsAtZero() {
        assertEquals(0, counter.value());
    }

    @Test
    void countsUpAndDown() {
        counter.up();
        counter.up();
        counter.down();
        assertEquals(1, counter.value());
    }

    @Test
    void stopsAtZero() {
        counter.down();
        assertEquals(0, counter.value());
    }
}
