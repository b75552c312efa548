import java.io.*;
import java.math.*;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.util.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;

/** Uses the parts of the JDK that ordinary programs use, so that the JVM lists their classes. */
public class RuntimeSample {
    enum Colour { RED, GREEN }

    public static void main(String[] args) throws Exception {
        read();
        write();
        concatenate(1, 2L, 0.5, 'c', "text", true, args);
        collections();
        lambdas(1, 2L, "text", new int[] {3, 1, 2});
        streams();
        numbers();
        Thread deep = new Thread(null, () -> System.out.println(Colour.valueOf("RED")), "deep", 1 << 20);
        deep.start();
        deep.join();
        System.exit(0);
    }

    static InputStream input() {
        return new ByteArrayInputStream("1 2 3.5 4 word\nline\n".getBytes(StandardCharsets.UTF_8));
    }

    static void read() throws IOException {
        try (Scanner in = new Scanner(input())) {
            in.useLocale(Locale.US);
            in.hasNextInt();
            in.nextInt();
            in.nextLong();
            in.nextDouble();
            in.nextBigInteger();
            in.next();
            in.hasNextLine();
            in.nextLine();
            in.nextInt();
        } catch (InputMismatchException expected) {
            expected.printStackTrace();
        }
        BufferedReader lines = new BufferedReader(new InputStreamReader(input()));
        Integer.parseInt(new StringTokenizer(lines.readLine()).nextToken());
        lines.lines().count();
        new StreamTokenizer(new InputStreamReader(input())).nextToken();
        new DataInputStream(new BufferedInputStream(input())).read();
        " a, b ".trim().toUpperCase().toLowerCase().replaceAll("[^a-z ]|\\d+", "").split("\\s+");
        Pattern.compile("^(\\w+?)(?:-|\\.)*[A-Z]{1,2}\\b.?$", Pattern.CASE_INSENSITIVE).matcher("a-B").find();
    }

    static void write() throws IOException {
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %5s %.2f %c %b %x %e %,d %02d%n", 1, "a", 0.5, 'c', true, 255, 1e9, 1000L, 3);
        out.println(String.format(Locale.US, "%.6f", 0.5));
        out.println(String.format(Locale.ROOT, "%.6f", 0.5));
        out.println(new DecimalFormat("#,##0.00").format(1234.5));
        out.println(String.join(" ", "a", "b"));
        out.println(new StringBuilder().append(0.5).append(0.5f).reverse());
        out.flush();
        try (Writer file = new FileWriter(".scratch")) {
            file.write("1\n");
        }
        new Scanner(new File(".scratch")).close();
        new FileReader(".scratch").close();
    }

    /** Each list of operand types makes the JVM generate classes, which the archive then holds. */
    static void concatenate(int i, long l, double d, char c, String s, boolean b, Object o) {
        String[] texts = {
            "=" + i, "=" + l, "=" + d, "=" + c, "=" + s, "=" + b, "=" + o, "=" + (float) d,
            i + " ", l + " ", d + " ", c + " ", s + " ", "(" + i + ")", "(" + l + ")", "(" + d + ")", "(" + s + ")",
            s + s, s + i, s + l, s + c, s + d, i + s, c + s,
            i + " " + i, i + " " + l, i + " " + d, i + " " + s, i + " " + c,
            l + " " + l, l + " " + i, d + " " + d, s + " " + s, s + " " + i, s + " " + l, s + " " + d,
            "#" + i + ": " + i, "#" + i + ": " + l, "#" + i + ": " + s, "#" + i + ": " + d, "#" + s + ": " + s,
            "#" + i + ": " + i + ".", "#" + s + ": " + i + ".", "#" + s + ": " + s + ".",
            i + " " + i + " " + i, l + " " + l + " " + l, s + " " + s + " " + s, s + " " + i + " " + i,
            i + " " + i + " " + i + " " + i,
        };
        System.out.println(Arrays.toString(texts));
    }

    static void collections() {
        List<Integer> numbers = Arrays.asList(3, 1, 2);
        List<Collection<Integer>> collections = Arrays.asList(new ArrayList<>(), new LinkedList<>(),
                new ArrayDeque<>(), new PriorityQueue<>(Collections.reverseOrder()), new Stack<>(),
                new HashSet<>(), new LinkedHashSet<>(), new TreeSet<>());
        for (Collection<Integer> collection : collections) {
            collection.addAll(numbers);
            System.out.println(collection);
            collection.removeIf(n -> n > Collections.min(numbers));
        }
        List<Map<Integer, Integer>> maps = Arrays.asList(new HashMap<>(), new LinkedHashMap<>(), new TreeMap<>());
        for (Map<Integer, Integer> map : maps) {
            map.merge(1, 1, Integer::sum);
            map.computeIfAbsent(2, key -> key);
            map.forEach((key, value) -> System.out.println(key));
            System.out.println(Arrays.asList(map, map.keySet(), map.values()));
            new ArrayList<>(map.entrySet()).sort(Map.Entry.comparingByValue());
        }
        Collections.shuffle(numbers, new Random(1));
        Collections.sort(numbers);
        Arrays.sort(new int[] {2, 1});
        Arrays.sort(new long[] {2, 1});
        new BitSet().set(1);
        new EnumMap<Colour, Integer>(Colour.class).put(Colour.GREEN, 1);
    }

    /** So does each list of the types that a lambda takes, returns and captures. */
    static void lambdas(int i, long l, String s, int[] array) {
        List<Comparator<String>> orders = Arrays.asList((a, b) -> a.compareTo(b), (a, b) -> array[0], (a, b) -> i,
                (a, b) -> array[0] + s.length(), (a, b) -> array[i], (a, b) -> (int) l, String::compareTo,
                Comparator.comparingInt(String::length).reversed(), Comparator.comparingLong(String::length),
                Comparator.comparingDouble(String::length), Comparator.comparing(String::trim),
                Comparator.comparing(String::trim).thenComparing(Comparator.naturalOrder()),
                Comparator.comparingInt(String::length).thenComparingInt(String::length).thenComparing(String::trim));
        for (Comparator<String> order : orders) {
            Arrays.sort(new String[] {"b", "a"}, order);
        }
        Arrays.setAll(array, n -> n + i);
        Supplier<List<String>> supplier = ArrayList::new;
        supplier.get().forEach(System.out::println);
    }

    static void streams() {
        int[] array = Arrays.stream("3 1 2".split(" ")).mapToInt(Integer::parseInt).sorted().toArray();
        Stream.of("3", "1").mapToLong(Long::parseLong).sorted().toArray();
        List<Integer> list = Arrays.stream(array).boxed().collect(Collectors.toList());
        Arrays.stream(array).map(n -> n * 2).filter(n -> n > 0).sum();
        Arrays.stream(array).max().getAsInt();
        Arrays.stream(array).average().orElse(0);
        Arrays.stream(array).asLongStream().sum();
        IntStream.range(0, 3).mapToObj(String::valueOf).collect(Collectors.joining(" "));
        IntStream.rangeClosed(0, 3).forEach(System.out::println);
        list.stream().filter(n -> n > 0).map(n -> n + 1).distinct().sorted().limit(2).forEach(System.out::println);
        list.stream().mapToInt(Integer::intValue).min();
        list.stream().mapToDouble(n -> n).sum();
        list.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        list.stream().collect(Collectors.toMap(n -> n, n -> n));
        list.stream().collect(Collectors.toSet());
        list.stream().reduce(0, Integer::sum);
        list.stream().max(Integer::compare);
        list.stream().anyMatch(n -> n > 1);
        list.stream().findFirst();
        list.stream().toArray(Integer[]::new);
        "text".chars().distinct().count();
    }

    static void numbers() {
        BigInteger big = new BigInteger("123456789012345678901234567890");
        System.out.println(big.pow(9).divide(big).gcd(big).modPow(big, BigInteger.valueOf(1_000_000_007)));
        System.out.println(new BigDecimal("1.5").divide(BigDecimal.TEN, MathContext.DECIMAL64)
                .setScale(2, RoundingMode.HALF_UP));
        System.out.println(Math.pow(Math.random(), Math.hypot(Double.parseDouble("1.5"), 2)));
    }
}
