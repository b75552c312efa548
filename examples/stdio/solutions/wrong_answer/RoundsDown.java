public class RoundsDown {
    public static void main(String[] args) {
        var keyboard = new java.util.Scanner(System.in);
        System.out.print("How many marks? ");
        int n = keyboard.nextInt();
        int sum = 0;
        for (int i = 0; i < n; i++) sum += keyboard.nextInt();
        System.out.println("The mean is " + sum / n); // Wrong: dividing two ints drops the fraction.
    }
}
