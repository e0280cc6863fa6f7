#include "core/tables/xml_part.h"

#include "core/values/problem.h"

#include <orcus/sax_parser.hpp>

#include <algorithm>
#include <charconv>

namespace counterfoil::tables {
namespace {

constexpr std::size_t maxXmlDepth = 64;
constexpr std::size_t maxXmlAttributes = 256;
constexpr std::size_t maxXmlTextBytes = 1024 * 1024;

/// How much of the text can be parsed before the rest has come: up to its last tag, which may be unfinished.
std::size_t wholeMarkupIn(std::string_view text) {
    for (std::size_t at = text.find("<!"); at != std::string_view::npos; at = text.find("<!", at)) {
        // Within these two, a < is no tag.
        const std::size_t end = text.find(text.substr(at).starts_with("<![") ? "]]>" : "-->", at);
        if (end == std::string_view::npos || text.find('<', end) == std::string_view::npos) {
            return at;
        }
        at = end;
    }
    const std::size_t last = text.rfind('<');
    return last == std::string_view::npos ? 0 : last;
}

/// liborcus aborts the process on a reference to a character past the end of Unicode.
bool hasImpossibleCharacter(std::string_view text) {
    for (std::size_t at = text.find("&#"); at != std::string_view::npos; at = text.find("&#", at + 1)) {
        const bool hex = text.substr(at).starts_with("&#x");
        const std::string_view digits = text.substr(at + (hex ? 3 : 2), 16);
        std::uint32_t point = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), point, hex ? 16 : 10);
        if (error != std::errc() || point > 0x10FFFF || !digits.substr(end - digits.data()).starts_with(';')) {
            return true;
        }
    }
    return false;
}

template <class Events>
void parseWithOrcus(std::string_view text, Events& events) {
    using Parser = orcus::sax_parser<Events>;
    // The constructor changed in liborcus 0.18.
    if constexpr (std::is_constructible_v<Parser, std::string_view, Events&>) {
        Parser(text, events).parse();
    } else {
        Parser(text.data(), text.size(), events).parse();
    }
}

} // namespace

void refuseWorkbook(const Message& cause) {
    throw Failure(Code::InvalidRequest, Message::of("The workbook cannot be read: %1.", cause));
}

std::string_view XmlPart::Attributes::operator[](std::string_view name) const {
    const auto found = std::ranges::find(pairs, name, &std::pair<std::string, std::string>::first);
    return found == pairs.end() ? std::string_view() : found->second;
}

/// The parser wants a document, so a piece is framed: by a tag for each element that is open, and by one that ends it.
class XmlPart::Events : public orcus::sax_handler {
public:
    Events(XmlPart& part, Handler& handler, std::string_view piece) : part_(part), handler_(handler) {
        for (std::size_t level = 0; level <= part.depth_; ++level) {
            framed_ += "<_>";
        }
        begin_ = std::ssize(framed_);
        end_ = begin_ + std::ssize(piece);
        // The parser looks past the end of a text that breaks off within markup, so it is given quotes and space.
        framed_.append(piece).append("<_/>'\"").append(16, ' ');
    }

    bool parse() {
        parseWithOrcus(framed_, *this);
        return reachedEnd_;
    }

    // NOLINTBEGIN(readability-identifier-naming): the names are liborcus's
    void end_declaration(std::string_view /*name*/) { attributes_.pairs.clear(); }

    void attribute(const orcus::sax::parser_attribute& attribute) {
        if (attributes_.pairs.size() == maxXmlAttributes) {
            throw std::length_error("attributes");
        }
        attributes_.pairs.emplace_back(attribute.name, attribute.value);
    }

    void start_element(const orcus::sax::parser_element& element) {
        reachedEnd_ = element.begin_pos == end_;
        if (isOfPiece(element)) {
            if (++part_.depth_ > maxXmlDepth) {
                throw std::length_error("depth");
            }
            part_.text_.clear();
            handler_.open(element.name, attributes_);
        }
        attributes_.pairs.clear();
    }

    void end_element(const orcus::sax::parser_element& element) {
        if (isOfPiece(element)) {
            if (part_.depth_-- == 0) {
                throw std::length_error("depth");
            }
            handler_.close(element.name, part_.text_);
            part_.text_.clear();
        }
    }

    void characters(std::string_view text, bool /*transient*/) {
        if (!reachedEnd_ && part_.text_.append(text).size() > maxXmlTextBytes) {
            throw std::length_error("text");
        }
    }
    // NOLINTEND(readability-identifier-naming)

private:
    bool isOfPiece(const orcus::sax::parser_element& element) const {
        return element.begin_pos >= begin_ && element.begin_pos < end_;
    }

    XmlPart& part_;
    Handler& handler_;
    std::string framed_;
    std::ptrdiff_t begin_ = 0;
    std::ptrdiff_t end_ = 0;
    bool reachedEnd_ = false;
    Attributes attributes_;
};

XmlPart::XmlPart(const ZipReader& archive, const std::string& name, std::int64_t limit)
    : name_(name), member_(archive.open(name, limit)) {}

bool XmlPart::parseMore(Handler& handler) {
    if (ended_) {
        return false;
    }
    const std::string_view more = member_.next();
    ended_ = more.empty();
    unparsed_ += more;
    const auto piece = std::string_view(unparsed_).substr(0, ended_ ? unparsed_.size() : wholeMarkupIn(unparsed_));
    bool whole = false;
    try {
        whole = !hasImpossibleCharacter(piece) && Events(*this, handler, piece).parse();
    } catch (const Failure&) {
        throw;
    } catch (const std::exception&) {
        whole = false;
    }
    unparsed_.erase(0, piece.size());
    if (!whole || unparsed_.size() > maxXmlTextBytes || (ended_ && depth_ > 0)) {
        refuseWorkbook(Message::of("its part %1 is damaged; open it in a spreadsheet and save it again", quote(name_)));
    }
    return true;
}

void XmlPart::parseAll(Handler& handler) {
    while (parseMore(handler)) {
    }
}

} // namespace counterfoil::tables
