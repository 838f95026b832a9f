// For "php -r", which takes no opening tag.

// parse_url makes the port a number. Where the input has that number, as in ":080", it is given as written.
function port_as_written(string $input, int $port): string
{
    $found = preg_match('~^(?:[^/?#]*//)?[^/?#]*:(\d+)(?:[/?#]|\z)~', $input, $match);
    return $found && (int) $match[1] === $port ? $match[1] : (string) $port;
}

function read(string $input, ?string $base): array
{
    if ($base !== null) {
        return ['skip' => true, 'error' => 'parse_url takes no base'];
    }
    $url = parse_url($input);
    if ($url === false) {
        return ['valid' => false, 'error' => 'parse_url returned false'];
    }
    return [
        'valid' => true,
        'scheme' => $url['scheme'] ?? null,
        'userinfo' => isset($url['pass']) ? "{$url['user']}:{$url['pass']}" : $url['user'] ?? null,
        'host' => $url['host'] ?? null,
        'port' => isset($url['port']) ? port_as_written($input, $url['port']) : null,
        'path' => $url['path'] ?? '',
        'query' => $url['query'] ?? null,
        'fragment' => $url['fragment'] ?? null,
        'empty_or_absent' => ['host', 'port'],
    ];
}

while (($line = fgets(STDIN)) !== false) {
    $request = json_decode($line, true);
    try {
        $answer = read($request['input'], $request['base']);
    } catch (Throwable $error) {
        $answer = ['crash' => get_class($error) . ': ' . $error->getMessage()];
    }
    echo json_encode($answer, JSON_INVALID_UTF8_SUBSTITUTE), "\n";
}
