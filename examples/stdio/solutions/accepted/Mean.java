import java.util.Scanner;

public class Mean {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int count = in.nextInt();
        double total = 0;
        while (in.hasNextInt()) total += in.nextInt();
        System.out.println(total / count);
    }
}
