#include "server/http/wire.h"

#include "server/http/exchange.h"

#include <QDateTime>
#include <QLocale>

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/url/pct_string_view.hpp>

#include <algorithm>
#include <ctime>

namespace counterfoil::http {
namespace {

namespace beast = boost::beast;

[[noreturn]] void rejectMalformed(const std::string& why) {
    throw Failure(Code::InvalidRequest, "The request is malformed: " + why + ".");
}

/// Removes from `text` what comes before the separator, and the separator, and returns the former.
std::string_view cutAt(std::string_view& text, char separator) {
    const std::string_view piece = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    return piece;
}

std::string percentDecode(std::string_view text, bool plusIsSpace) {
    const auto encoded = boost::urls::make_pct_string_view(text);
    if (!encoded) {
        rejectMalformed(quote(text) + " has a % without two hexadecimal digits");
    }
    boost::urls::encoding_opts options;
    options.space_as_plus = plusIsSpace;
    return encoded->decode(options);
}

// Split by hand, since a URL parser refuses the raw `|` that curl sends in an order number.
void parseTarget(Request& request) {
    std::string_view query = request.target;
    std::string_view path = cutAt(query, '?');
    if (path.starts_with("http://") || path.starts_with("https://")) {
        path.remove_prefix(path.find("//") + 2);
    } else if (!path.starts_with('/')) {
        rejectMalformed("the target " + quote(request.target) + " does not start with /");
    }
    cutAt(path, '/');
    if (!path.empty()) {
        const auto segments = std::ranges::count(path, '/') + 1;
        request.path.reserve(segments);
        while (std::ssize(request.path) < segments) {
            request.path.push_back(percentDecode(cutAt(path, '/'), false));
        }
    }
    while (!query.empty()) {
        std::string_view value = cutAt(query, '&');
        if (value.empty()) {
            continue;
        }
        const std::string name = percentDecode(cutAt(value, '='), true);
        if (!request.query.emplace(name, percentDecode(value, true)).second) {
            throw Failure(Code::InvalidRequest, "The parameter " + quote(name) + " is repeated.");
        }
    }
}

const std::string& currentHttpDate() {
    thread_local std::time_t formatted = 0;
    thread_local std::string text;
    if (const std::time_t second = std::time(nullptr); second != formatted) {
        formatted = second;
        text = QLocale::c()
                   .toString(QDateTime::fromSecsSinceEpoch(second).toUTC(), u"ddd, dd MMM yyyy HH:mm:ss 'GMT'")
                   .toStdString();
    }
    return text;
}

bool appendHeader(std::string& head, std::string_view name, std::string_view value) {
    head.append(name).append(": ").append(value).append("\r\n");
    const auto breaksName = [](unsigned char byte) { return byte <= ' ' || byte == ':'; };
    const auto breaksValue = [](unsigned char byte) { return byte < ' ' && byte != '\t'; };
    return !name.empty() && std::ranges::none_of(name, breaksName) && std::ranges::none_of(value, breaksValue);
}

} // namespace

/// Builds a Request directly, which spares the copy through one of Beast's messages.
class RequestReader::Parser final : public beast::http::basic_parser<true> {
public:
    Request request;
    Manner manner;
    std::size_t headerLimit = 0;
    std::size_t headerBytes = 0;

private:
    using Error = beast::error_code;
    using Text = beast::string_view;

    void on_request_impl(beast::http::verb verb, Text method, Text target, int version, Error&) override {
        manner.omitBody = verb == beast::http::verb::head;
        request.method = manner.omitBody ? "GET" : method;
        request.target = target;
        request.headers.reserve(8);
        isHttp11_ = version == 11;
    }

    void on_field_impl(beast::http::field field, Text name, Text value, Error&) override {
        // A trailer must not pass for a header.
        if (is_header_done()) {
            return;
        }
        // A proxy in front might disagree about where such a request ends.
        if (field == beast::http::field::transfer_encoding && !(isHttp11_ && beast::iequals(value, "chunked"))) {
            rejectMalformed("the transfer encoding " + quote(value) + " is not supported");
        }
        if (field == beast::http::field::expect) {
            manner.expectsContinue = isHttp11_ && beast::iequals(value, "100-continue");
        }
        request.headers.emplace_back(name, value);
    }

    void on_header_impl(Error&) override {
        manner.keepAlive = keep_alive();
        parseTarget(request);
    }

    std::size_t on_body_impl(Text bytes, Error&) override {
        request.body.append(bytes);
        return bytes.size();
    }

    std::size_t on_chunk_body_impl(std::uint64_t, Text bytes, Error& error) override {
        return on_body_impl(bytes, error);
    }

    void on_response_impl(int, Text, int, Error&) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>&, Error&) override {}
    void on_chunk_header_impl(std::uint64_t, Text, Error&) override {}
    void on_finish_impl(Error&) override {}

    bool isHttp11_ = false;
};

RequestReader::RequestReader(std::size_t headerLimit) : parser_(std::make_unique<Parser>()) {
    parser_->headerLimit = headerLimit;
    parser_->header_limit(static_cast<std::uint32_t>(headerLimit));
    parser_->body_limit(boost::none);
}

RequestReader::~RequestReader() = default;

std::size_t RequestReader::read(std::string_view bytes) {
    const bool inBody = hasHeaders();
    // Beast 1.81 fails an assertion if it sees only part of an empty chunked body, "0\r\n\r\n", twice.
    if (inBody && parser_->chunked() && parser_->request.body.empty() && bytes.size() < 5) {
        return 0;
    }
    // Some clients end a body with a line break that they do not count.
    std::size_t used = parser_->got_some() ? 0 : std::min(bytes.find_first_not_of("\r\n"), bytes.size());
    beast::error_code error;
    parser_->eager(inBody);
    used += parser_->put(boost::asio::const_buffer(bytes.data(), bytes.size()) + used, error);

    // Beast forgets the header lines that it has consumed, and sets no limit on chunk headers and trailers.
    const bool needsMore = error == beast::http::error::need_more;
    parser_->headerBytes += inBody ? 0 : used;
    const std::size_t framing = (inBody ? 0 : parser_->headerBytes) + (needsMore ? bytes.size() - used : 0);
    if (error == beast::http::error::header_limit || framing > parser_->headerLimit) {
        throw Failure(headersTooLarge,
                      "The request's headers are longer than " + std::to_string(parser_->headerLimit) + " bytes.");
    }
    if (error && !needsMore) {
        rejectMalformed(error.message());
    }
    return used;
}

bool RequestReader::hasHeaders() const {
    return parser_->is_header_done();
}

bool RequestReader::isDone() const {
    return parser_->is_done();
}

std::uint64_t RequestReader::declaredBodyBytes() const {
    return parser_->content_length().value_or(0);
}

Manner RequestReader::manner() const {
    return parser_->manner;
}

Request& RequestReader::request() {
    return parser_->request;
}

bool mayHaveBody(int status) {
    return status != 204 && status != 304;
}

std::optional<std::string> formatHead(const Response& response, bool keepAlive, std::string_view requestId) {
    std::string head;
    head.reserve(256);
    head.append("HTTP/1.1 ").append(std::to_string(response.status)).append(" ");
    head.append(beast::http::obsolete_reason(beast::http::int_to_status(response.status))).append("\r\n");
    appendHeader(head, "Date", currentHttpDate());
    appendHeader(head, "Connection", keepAlive ? "keep-alive" : "close");
    if (!requestId.empty()) {
        appendHeader(head, requestIdHeader, requestId);
    }
    bool isSafe = true;
    if (mayHaveBody(response.status)) {
        appendHeader(head, "Content-Length", std::to_string(response.body.size()));
        isSafe = appendHeader(head, "Content-Type", response.contentType);
    }
    for (const auto& [name, value] : response.headers) {
        isSafe = isSafe && appendHeader(head, name, value);
    }
    head.append("\r\n");
    return isSafe ? std::optional(std::move(head)) : std::nullopt;
}

} // namespace counterfoil::http
