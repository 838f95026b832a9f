require "json"
require "uri"

def path_and_query(url)
  if url.opaque
    path, mark, query = url.opaque.partition("?")
    [path, mark.empty? ? nil : query]
  elsif url.is_a?(URI::FTP)
    # Its own getter drops the first slash, and ";type=a" is kept apart.
    path = URI::Generic.instance_method(:path).bind(url).call
    [url.typecode ? "#{path};type=#{url.typecode}" : path, url.query]
  else
    [url.path, url.query]
  end
end

def read(input, base)
  url = base ? URI.join(base, input) : URI.parse(input)
  path, query = path_and_query(url)
  {
    valid: true,
    href: url.to_s,
    scheme: url.scheme,
    userinfo: url.userinfo,
    host: url.host,
    # The getter fills in the default, which to_s leaves out.
    port: url.port == url.default_port ? nil : url.port&.to_s,
    path: path,
    query: query,
    fragment: url.fragment,
    empty_or_absent: %w[userinfo host port]
  }
rescue URI::Error => error
  { valid: false, error: error.message.scrub }
rescue StandardError, SystemStackError => error
  { crash: "#{error.class}: #{error.message.scrub.lines.first&.chomp}" }
end

$stdin.set_encoding("UTF-8")
$stdout.sync = true
$stdin.each_line do |line|
  request = JSON.parse(line)
  puts JSON.generate(read(request["input"], request["base"]))
end
