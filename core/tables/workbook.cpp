#include "core/tables/workbook.h"

#include "core/tables/workbook_xml.h"

#include <QDir>
#include <QScopeGuard>
#include <QStringEncoder>

#include <algorithm>
#include <map>

namespace counterfoil::tables {
namespace {

constexpr std::int64_t maxListBytes = 32 << 20;

/// The container of .xls files, and of any workbook with a password.
bool isCompoundFile(QIODevice& file) {
    return file.peek(4) == "\xD0\xCF\x11\xE0";
}

QByteArray packedBytesOf(QIODevice& file) {
    QByteArray bytes;
    readAll(file, [&bytes](std::string_view piece) {
        if (bytes.append(piece.data(), std::ssize(piece)).size() > maxWorkbookBytes) {
            throw Failure(Code::TooLarge,
                          Message::of("A workbook may be %1 MiB long at most.", maxWorkbookBytes >> 20));
        }
    });
    return bytes;
}

QByteArray xlsxBytesOf(QIODevice& file) {
    const bool compound = isCompoundFile(file);
    QByteArray bytes = packedBytesOf(file);
    if (compound) {
        const QByteArray sealed = QStringEncoder(QStringEncoder::Utf16LE)(u"EncryptedPackage");
        refuseWorkbook(bytes.contains(sealed) ? Message::of("it is encrypted; save a copy without a password")
                                              : Message::of("it is in the old .xls format; save it as .xlsx or CSV"));
    }
    return bytes;
}

/// The files that one part of a package points to.
class Relations : public XmlPart::Handler {
public:
    Relations(const ZipReader& archive, const std::string& part) : folder_(part.substr(0, part.rfind('/') + 1)) {
        const std::string list = folder_ + "_rels/" + part.substr(folder_.size()) + ".rels";
        if (std::ranges::count(archive.names(), list) > 0) {
            XmlPart(archive, list, maxListBytes).parseAll(*this);
        }
    }

    void open(std::string_view name, const XmlPart::Attributes& attributes) override {
        if (name == "Relationship") {
            const std::string target(attributes["Target"]);
            const std::string path = target.starts_with('/') ? target.substr(1) : folder_ + target;
            const std::string_view type = attributes["Type"];
            targets_[std::string(attributes["Id"])] = {std::string(type.substr(type.rfind('/') + 1)),
                                                       QDir::cleanPath(QString::fromStdString(path)).toStdString()};
        }
    }

    /// Empty if there is none.
    std::string find(std::string_view type, std::optional<std::string_view> id = {}) const {
        const auto found = std::ranges::find_if(
            targets_, [&](const auto& target) { return target.second.first == type && (!id || target.first == id); });
        return found == targets_.end() ? "" : found->second.second;
    }

private:
    std::string folder_;
    /// The type and the path, by id.
    std::map<std::string, std::pair<std::string, std::string>> targets_;
};

} // namespace

class Workbook::Contents : public XmlPart::Handler {
public:
    Contents(Workbook& book, const Relations& relations) : book_(book), relations_(relations) {}

    void open(std::string_view name, const XmlPart::Attributes& attributes) override {
        if (name == "workbookPr" && attributes.isTrue("date1904")) {
            book_.dates_ = DateSystem::From1904;
        } else if (name == "calcPr") {
            book_.uncalculated_ = attributes.isTrue("fullCalcOnLoad");
        } else if (name == "sheet") {
            if (++sheets_ > maxSheets) {
                refuseWorkbook(Message::of("it has more than %1 sheets", maxSheets));
            }
            // A chart may have a sheet to itself.
            if (std::string part = relations_.find("worksheet", attributes["id"]); !part.empty()) {
                const std::string_view state = attributes["state"];
                book_.sheets_.push_back({textOfString(attributes["name"]).value_or("?"), std::move(part),
                                         state == "hidden" || state == "veryHidden"});
            }
        }
    }

private:
    Workbook& book_;
    const Relations& relations_;
    std::size_t sheets_ = 0;
};

class Workbook::Styles : public XmlPart::Handler {
public:
    explicit Styles(Workbook& book) : book_(book) {}

    void open(std::string_view name, const XmlPart::Attributes& attributes) override {
        const auto id = static_cast<int>(indexIn(attributes["numFmtId"]).value_or(0));
        if (name == "numFmts" || name == "cellXfs") {
            list_ = name;
        } else if (name == "numFmt" && list_ == "numFmts") {
            own_[id] = NumberFormat::of(id, attributes["formatCode"]);
        } else if (name == "xf" && list_ == "cellXfs") {
            book_.formats_.push_back(own_.contains(id) ? own_.at(id) : NumberFormat::of(id, {}));
        }
    }

    void close(std::string_view name, std::string_view /*text*/) override {
        if (name == list_) {
            list_.clear();
        }
    }

private:
    Workbook& book_;
    std::string list_;
    std::map<int, NumberFormat> own_;
};

class Workbook::SharedTexts : public XmlPart::Handler {
public:
    explicit SharedTexts(Workbook& book) : book_(book) {}

    void open(std::string_view name, const XmlPart::Attributes& /*attributes*/) override { text_.open(name); }

    void close(std::string_view name, std::string_view text) override {
        text_.close(name, text);
        if (name == "si") {
            book_.textStarts_.push_back(static_cast<std::uint32_t>(book_.texts_.append(text_.take()).size()));
        }
    }

private:
    Workbook& book_;
    RichText text_;
};

bool isWorkbook(QIODevice& file) {
    if (!isZip(file)) {
        return isCompoundFile(file);
    }
    // A ZIP's list of files is at its end, and holds their names as they are.
    constexpr qint64 listBytes = 256 * 1024;
    const auto back = qScopeGuard([&file, at = file.pos()] { file.seek(at); });
    const QByteArray head = file.peek(128);
    file.seek(std::max<qint64>(0, file.size() - listBytes));
    const QByteArray tail = file.read(listBytes);
    const QByteArray list = tail.mid(std::max<qsizetype>(0, tail.indexOf("PK\x01\x02")));
    return list.contains("[Content_Types].xml") || head.contains("opendocument.spreadsheet");
}

Workbook::Workbook(QIODevice& file)
    : bytes_(xlsxBytesOf(file)), archive_(std::span<const char>(bytes_.constData(), bytes_.size())) {
    const std::string main = Relations(archive_, "").find("officeDocument");
    if (main.ends_with(".xml")) {
        const Relations relations(archive_, main);
        Contents contents(*this, relations);
        XmlPart(archive_, main, maxListBytes).parseAll(contents);
        if (const std::string part = relations.find("styles"); !part.empty()) {
            Styles styles(*this);
            XmlPart(archive_, part, maxListBytes).parseAll(styles);
        }
        if (const std::string part = relations.find("sharedStrings"); !part.empty()) {
            SharedTexts texts(*this);
            XmlPart(archive_, part, maxSharedTextBytes).parseAll(texts);
        }
    }
    if (sheets_.empty()) {
        refuseWorkbook(Message::of("it is an archive or a document of another format, such as .ods or .xlsb; save the "
                                   "table as .xlsx or CSV"));
    }
}

} // namespace counterfoil::tables
