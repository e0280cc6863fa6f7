#pragma once

#include "core/tables/archive.h"

namespace counterfoil::tables {

[[noreturn]] void refuseWorkbook(const Message& cause);

/// One XML file of a workbook, unpacked and parsed a piece at a time. Names come without their prefixes.
class XmlPart {
public:
    class Attributes {
    public:
        /// Empty if there is none.
        std::string_view operator[](std::string_view name) const;
        bool isTrue(std::string_view name) const { return (*this)[name] == "1" || (*this)[name] == "true"; }

        std::vector<std::pair<std::string, std::string>> pairs;
    };

    class Handler {
    public:
        virtual void open(std::string_view name, const Attributes& attributes) = 0;
        /// `text` is what stands just before the closing tag.
        virtual void close(std::string_view /*name*/, std::string_view /*text*/) {}
        virtual ~Handler() = default;
    };

    /// The archive must outlive it.
    XmlPart(const ZipReader& archive, const std::string& name, std::int64_t limit);

    /// False once the file has ended. Throws a Failure if it is damaged.
    bool parseMore(Handler& handler);
    void parseAll(Handler& handler);

private:
    class Events;

    std::string name_;
    ZipReader::Member member_;
    std::string unparsed_;
    std::string text_;
    std::size_t depth_ = 0;
    bool ended_ = false;
};

} // namespace counterfoil::tables
