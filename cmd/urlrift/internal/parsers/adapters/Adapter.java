import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** java.net.URI. Only the raw getters are used, as the others decode. */
public class Adapter {
    static final Pattern WRITTEN_PORT = Pattern.compile(":(\\d*)$");

    public static void main(String[] args) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            System.out.write((answer(text(line, "input"), text(line, "base")) + "\n").getBytes(UTF_8));
            System.out.flush();
        }
    }

    static String answer(String input, String base) {
        try {
            return read(base == null ? new URI(input) : new URI(base).resolve(new URI(input)));
        } catch (URISyntaxException e) {
            return "{\"valid\":false," + member("error", e.getReason()) + "}";
        } catch (RuntimeException | StackOverflowError e) {
            return "{" + member("crash", e.toString()) + "}";
        }
    }

    static String read(URI uri) {
        // The getters have no host, userinfo or port where RFC 2396 allows no server, as for a_b.example.
        String port = uri.getPort() < 0 ? null : String.valueOf(uri.getPort());
        // resolve writes a server's port from its number, and so drops an empty one.
        if (uri.getHost() != null && uri.getRawSchemeSpecificPart().startsWith("//" + uri.getRawAuthority())) {
            Matcher written = WRITTEN_PORT.matcher(uri.getRawAuthority());
            port = written.find() ? written.group(1) : null;
        }
        String path = uri.getRawPath(), query = uri.getRawQuery();
        if (uri.isOpaque()) {
            String[] parts = uri.getRawSchemeSpecificPart().split("\\?", 2);
            path = parts[0];
            query = parts.length == 2 ? parts[1] : null;
        }
        return new StringJoiner(",", "{", "}")
            .add("\"valid\":true")
            .add(member("href", uri.toString()))
            .add(member("scheme", uri.getScheme()))
            .add(member("userinfo", uri.getRawUserInfo()))
            .add(member("host", uri.getHost()))
            .add(member("port", port))
            .add(member("path", path))
            .add(member("query", query))
            .add(member("fragment", uri.getRawFragment()))
            .add("\"empty_or_absent\":[\"host\",\"port\"]")
            .toString();
    }

    // The JDK has no JSON. This is enough for the requests that urlrift writes.

    static String text(String request, String key) {
        String opening = "\"" + key + "\":\"";
        int start = request.indexOf(opening);
        if (start < 0) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        for (int i = start + opening.length(); request.charAt(i) != '"'; i++) {
            if (request.charAt(i) != '\\') {
                text.append(request.charAt(i));
            } else if (request.charAt(++i) == 'u') {
                text.append((char) Integer.parseInt(request, i + 1, i + 5, 16));
                i += 4;
            } else {
                text.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(request.charAt(i))));
            }
        }
        return text.toString();
    }

    static String member(String key, String text) {
        if (text == null) {
            return "\"" + key + "\":null";
        }
        StringBuilder json = new StringBuilder("\"" + key + "\":\"");
        for (char c : text.toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') {
                json.append(String.format("\\u%04x", (int) c));
            } else {
                json.append(c);
            }
        }
        return json.append('"').toString();
    }
}
