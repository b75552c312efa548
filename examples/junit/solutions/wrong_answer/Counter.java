public class Counter {
    private int count;

    public int value() { return count; }

    public void up() { count++; }

    public void down() { count--; } // Wrong: it goes below 0.
}
