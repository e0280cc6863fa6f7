#include "core/tables/output_file.h"

#include "core/values/message.h"
#include "core/values/problem.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mutex>

namespace counterfoil::tables {
namespace {

constexpr const char* scratchPrefix = "counterfoil-scratch-";
/// Made once the folder is locked: a folder that has it and no lock has lost its process.
constexpr const char* scratchMark = ".locked";

int openScratchFolder(const QString& path) {
    return ::open(QFile::encodeName(path).constData(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

void removeAbandonedScratch() {
    for (const QFileInfo& entry : QDir::temp().entryInfoList({scratchPrefix + QString("??????")}, QDir::Dirs)) {
        const int folder = openScratchFolder(entry.filePath());
        if (struct stat status = {}; ::fstat(folder, &status) == 0 && status.st_uid == ::geteuid() &&
                                     ::faccessat(folder, scratchMark, F_OK, 0) == 0 &&
                                     ::flock(folder, LOCK_EX | LOCK_NB) == 0) {
            QDir(entry.filePath()).removeRecursively();
        }
        ::close(folder);
    }
}

} // namespace

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
    if (path_ == "-") {
        auto standardOutput = std::make_unique<QFile>();
        const bool opened = standardOutput->open(stdout, QIODevice::WriteOnly);
        device_ = std::move(standardOutput);
        check(opened);
        return;
    }
    std::error_code unknown;
    // Renaming a finished file over a pipe or a device would replace it instead of writing to it.
    if (std::filesystem::is_other(path_, unknown)) {
        device_ = std::make_unique<QFile>(path_);
    } else {
        device_ = std::make_unique<QSaveFile>(QFile::decodeName(path_.c_str()));
    }
    check(device_->open(QIODevice::WriteOnly));
}

void OutputFile::write(std::string_view bytes) {
    check(device_->write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes));
}

void OutputFile::copyFrom(const std::filesystem::path& finished) {
    readAll(*openInput(finished), [this](std::string_view bytes) { write(bytes); });
}

void OutputFile::commit() {
    check(device_->error() == QFileDevice::NoError && device_->flush());
    if (auto* pending = qobject_cast<QSaveFile*>(device_.get())) {
        check(pending->commit());
    }
}

void OutputFile::fail(const Message& cause) const {
    throw Failure(Code::InvalidRequest, Message::of("Cannot write %1: %2.", quote(path_.string()), cause));
}

void OutputFile::check(bool succeeded) const {
    if (!succeeded) {
        fail(Message::verbatim(device_->errorString().toStdString()));
    }
}

Scratch::Scratch() : folder_(QDir::temp().filePath(scratchPrefix + QString("XXXXXX"))) {
    if (!folder_.isValid()) {
        throw Failure(Code::Unavailable,
                      Message::of("Cannot make a temporary folder: %1.", folder_.errorString().toStdString()));
    }
    lock_ = openScratchFolder(folder_.path());
    if (::flock(lock_, LOCK_EX) == 0) {
        ::mkdirat(lock_, scratchMark, S_IRWXU);
    }
    static std::once_flag swept;
    std::call_once(swept, removeAbandonedScratch);
}

Scratch::~Scratch() {
    folder_.remove();
    folder_.setAutoRemove(false);
    ::close(lock_);
}

std::filesystem::path Scratch::operator/(std::string_view name) const {
    return std::filesystem::path(QFile::encodeName(folder_.path()).toStdString()) / name;
}

std::unique_ptr<QFileDevice> openInput(const std::filesystem::path& path) {
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly)) {
        throw Failure(Code::InvalidRequest,
                      Message::of("Cannot read %1: %2.", quote(path.string()), file->errorString().toStdString()));
    }
    return file;
}

void readAll(QIODevice& device, const ByteSink& sink) {
    std::string piece(256 * 1024, '\0');
    while (const qint64 count = device.read(piece.data(), std::ssize(piece))) {
        if (count < 0) {
            throw Failure(Code::InvalidRequest,
                          Message::of("Cannot read the file: %1.", device.errorString().toStdString()));
        }
        sink(std::string_view(piece).substr(0, count));
    }
}

} // namespace counterfoil::tables
