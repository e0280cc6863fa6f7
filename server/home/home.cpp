#include "server/home/home.h"

#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "core/model/problem.h"
#include "core/store/server_checks.h"
#include "server/home/database_url.h"
#include "server/home/interruption.h"
#include "server/home/private_database.h"

#include <QStandardPaths>

#include <fcntl.h>
#include <sys/file.h>

namespace counterfoil::home {
namespace {

namespace fs = std::filesystem;

constexpr const char* settingsName = "settings.json";
constexpr const char* passwordVariable = "COUNTERFOIL_DB_PASSWORD";
constexpr const char* passwordKeyName = "database-password";
constexpr const char* privateDatabaseWord = "private";
constexpr std::size_t secretSize = 32;
constexpr std::chrono::minutes longestTurn(2);

/// Written last by init, so a folder without it holds no book yet.
struct Settings {
    /// A URL, or the word for the private database.
    std::string database;
    std::string sealedPassword;
};

std::optional<Settings> readSettings(const fs::path& folder) {
    const auto text = readSmallFile(folder / settingsName);
    if (!text) {
        return std::nullopt;
    }
    try {
        const json::object members = json::parse(*text).as_object();
        const json::value* const password = members.if_contains("sealed_password");
        return Settings{stringOf(members.at("database")),
                        password ? QByteArray::fromBase64(password->as_string().c_str()).toStdString() : ""};
    } catch (const std::exception&) {
        throw Failure(Code::Unavailable, quote((folder / settingsName).native()) +
                                             R"( is damaged: it should be a JSON object with a "database" member.)");
    }
}

std::string textOf(const Settings& settings) {
    json::object members{{"database", settings.database}};
    if (!settings.sealedPassword.empty()) {
        members["sealed_password"] = QByteArray::fromStdString(settings.sealedPassword).toBase64().toStdString();
    }
    return json::serialize(members) + "\n";
}

fs::path absoluteFolder(const fs::path& folder) {
    if (folder.empty()) {
        throw Failure(Code::InvalidRequest, "The data folder's name is empty.");
    }
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(folder), error);
    if (error) {
        errno = error.value();
        failOn("reach", folder);
    }
    return resolved.has_filename() ? resolved : resolved.parent_path();
}

/// Closing a folder such as /tmp or /var/lib to other users would break the machine.
void refuseSharedFolder(const fs::path& folder) {
    if (!fs::is_directory(folder) || holdsBook(folder)) {
        return;
    }
    const bool inUse = !isVacant(folder);
    // Read second: another init closes the folder before it puts anything in.
    const fs::perms permissions = fs::status(folder).permissions();
    const bool shared = (permissions & (fs::perms::group_all | fs::perms::others_all)) != fs::perms::none;
    if (shared && (inUse || (permissions & fs::perms::sticky_bit) != fs::perms::none)) {
        throw Failure(Code::InvalidRequest, "The folder " + quote(folder.native()) +
                                                " is in other use. Give --data a new or empty folder for the book.");
    }
}

bool isBookSecretName(std::string_view name) {
    return !name.empty() && name != passwordKeyName &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

void checkOutsideServer(const store::Address& address) {
    store::Connection connection(address);
    store::requireFitServer(store::readServerSettings(connection));
}

void prepareOutsideDatabase(const store::Address& address) {
    store::Address server = address;
    server.database.clear();
    store::Connection connection(server);
    store::requireFitServer(store::readServerSettings(connection));
    store::createDatabaseIfMissing(connection, address.database);
    const store::Connection proofOfAccess(address);
}

/// Makes the folder, and keeps other makers out of it for as long as the result lives.
std::unique_ptr<Descriptor> takeTurnIn(const fs::path& folder, Maker maker) {
    if (std::error_code error; fs::create_directories(folder.parent_path(), error), error) {
        errno = error.value();
        failOn("create", folder);
    }
    std::unique_ptr<Descriptor> turn;
    // A maker that fails deletes the folder under those that wait for it.
    while (!turn || turn->isDeleted()) {
        ensurePrivateFolder(folder);
        turn = std::make_unique<Descriptor>(folder, O_RDONLY | O_DIRECTORY);
        turn->lock(LOCK_EX, longestTurn, [&] {
            stopIfInterrupted();
            refuseUnfinished(folder, maker);
        });
    }
    refuseUnfinished(folder, maker);
    return turn;
}

/// Only for a folder that was vacant when its maker began. It deletes nothing that a Home does not make.
void discardBook(const fs::path& folder) {
    PrivateDatabase::discard(folder);
    fs::remove_all(folder / "keys");
}

} // namespace

Home Home::create(const fs::path& folder, const std::optional<std::string>& databaseUrl, Maker maker,
                  const std::function<void(const Home&)>& fill) {
    const auto asked = databaseUrl ? std::optional(formatDatabaseUrl(parseDatabaseUrl(*databaseUrl))) : std::nullopt;
    Home home(absoluteFolder(folder));
    const fs::path& place = home.folder_;
    refuseSharedFolder(place);
    const bool existed = fs::exists(place);
    const auto turn = takeTurnIn(place, maker);
    if (holdsBook(place)) {
        // Another demo may have filled it while this one waited.
        if (const std::string settings = home.make(asked, maker == Maker::Demo ? nullptr : fill);
            settings != readSmallFile(place / settingsName)) {
            writeSmallFile(place / settingsName, settings);
        }
        return home;
    }

    const fs::path mark = unfinishedMark(place, maker);
    const bool wasMarked = fs::exists(mark);
    // A demo marks only a vacant folder, so all that is under its mark is made up.
    const bool demoWasCutShort = maker == Maker::Demo && wasMarked;
    const bool wasVacant = demoWasCutShort || isVacant(place);
    if (maker == Maker::Demo && !wasVacant) {
        throw Failure(Code::WrongState,
                      quote(place.native()) + " holds something other than a demo; name a new folder.");
    }
    try {
        const Descriptor marked(mark, O_WRONLY | O_CREAT);
        flushFolder(place);
        if (demoWasCutShort) {
            discardBook(place);
        }
        writeSmallFile(mark, home.make(asked, fill));
    } catch (const std::exception&) {
        home.privateDatabase_.reset();
        if (wasVacant) {
            discardBook(place);
        }
        if (wasVacant || !wasMarked) {
            fs::remove(mark);
        }
        if (!existed && fs::is_empty(place)) {
            fs::remove(place);
        }
        throw;
    }
    // One step both makes the book and takes the mark away.
    fs::rename(mark, place / settingsName);
    fs::remove(unfinishedMark(place, Maker::Init));
    flushFolder(place);
    return home;
}

std::string Home::make(const std::optional<std::string>& databaseUrl, const std::function<void(const Home&)>& fill) {
    const auto stored = readSettings(folder_);
    Settings settings = stored.value_or(Settings{databaseUrl.value_or(privateDatabaseWord)});
    if (databaseUrl && *databaseUrl != settings.database) {
        throw Failure(Code::AlreadyExists, "The book in " + quote(folder_.native()) + " already uses the database " +
                                               quote(settings.database) + ". Move a book with backup and restore.");
    }
    if (settings.database == privateDatabaseWord) {
        using enum PrivateDatabase::IfMissing;
        usePrivateDatabase(std::make_shared<PrivateDatabase>(folder_, stored ? Refuse : Create));
    } else {
        address_ = parseDatabaseUrl(settings.database);
        address_.password = databasePassword(settings.sealedPassword);
        prepareOutsideDatabase(address_);
        settings.sealedPassword =
            address_.password.empty() ? "" : crypto::seal(secret(passwordKeyName), settingsName, address_.password);
    }
    stopIfInterrupted();
    if (fill) {
        fill(*this);
    }
    return textOf(settings);
}

Home Home::open(const fs::path& folder) {
    Home home(absoluteFolder(folder));
    const auto settings = readSettings(home.folder_);
    if (!settings) {
        refuseUnfinished(home.folder_);
        throw Failure(Code::NotFound, "There is no book in " + quote(home.folder_.native()) +
                                          ". Run `counterfoil init` to make one or `counterfoil restore` to bring one "
                                          "back, or name its folder with --data.");
    }
    // A copy may have come with looser permissions.
    if ((fs::status(home.folder_).permissions() & fs::perms::all) != fs::perms::owner_all) {
        ensurePrivateFolder(home.folder_);
    }
    if (settings->database == privateDatabaseWord) {
        home.usePrivateDatabase(std::make_shared<PrivateDatabase>(home.folder_, PrivateDatabase::IfMissing::Refuse));
    } else {
        home.address_ = parseDatabaseUrl(settings->database);
        home.address_.password = home.databasePassword(settings->sealedPassword);
        checkOutsideServer(home.address_);
    }
    stopIfInterrupted();
    return home;
}

void Home::usePrivateDatabase(std::shared_ptr<PrivateDatabase> database) {
    privateDatabase_ = std::move(database);
    address_ = privateDatabase_->address();
    address_.revive = [share = std::weak_ptr(privateDatabase_)] {
        try {
            if (const auto held = share.lock()) {
                held->revive();
            }
        } catch (const Failure& failure) {
            throw store::DatabaseError(store::DatabaseError::Cause::Disconnected, failure.what());
        }
    };
}

std::string Home::databasePassword(const std::string& sealed) const {
    if (qEnvironmentVariableIsSet(passwordVariable) || sealed.empty()) {
        return qgetenv(passwordVariable).toStdString();
    }
    try {
        return crypto::unseal(secret(passwordKeyName), settingsName, sealed);
    } catch (const std::runtime_error&) {
        throw Failure(Code::Unavailable, std::string("The stored database password does not match its key. Set ") +
                                             passwordVariable + " and run init again.");
    }
}

std::string Home::secret(std::string_view name) const {
    const fs::path keys = folder_ / "keys";
    const fs::path file = keys / name;
    auto bytes = readSmallFile(file);
    if (!bytes) {
        ensurePrivateFolder(keys);
        const Descriptor oneMakerAtATime(keys, O_RDONLY | O_DIRECTORY);
        oneMakerAtATime.lock(LOCK_EX, longestTurn);
        bytes = readSmallFile(file);
        if (!bytes) {
            bytes = crypto::randomBytes(secretSize);
            writeSmallFile(file, *bytes);
        }
    }
    if (bytes->size() != secretSize) {
        throw Failure(Code::Unavailable, "The key " + quote(file.native()) + " is damaged. Restore it from a backup.");
    }
    return *bytes;
}

Home::Secrets Home::bookSecrets() const {
    Secrets secrets;
    for (const auto& entry : fs::directory_iterator(folder_ / "keys")) {
        if (const std::string name = entry.path().filename(); isBookSecretName(name)) {
            secrets[name] = secret(name);
        }
    }
    return secrets;
}

void Home::requireRoomFor(const Secrets& secrets) const {
    for (const auto& [name, bytes] : secrets) {
        if (!isBookSecretName(name)) {
            throw Failure(Code::InvalidRequest, "A key cannot be named " + quote(name) + ".");
        }
        if (readSmallFile(folder_ / "keys" / name).value_or(bytes) != bytes) {
            throw Failure(Code::AlreadyExists,
                          "The folder " + quote(folder_.native()) +
                              (holdsBook(folder_) ? " already holds a book" : " holds another book's keys") +
                              ". Give --data a new one.");
        }
    }
}

void Home::adoptSecrets(const Secrets& secrets) const {
    requireRoomFor(secrets);
    ensurePrivateFolder(folder_ / "keys");
    for (const auto& [name, bytes] : secrets) {
        writeSmallFile(folder_ / "keys" / name, bytes);
    }
}

void Home::prepareForLoad() const {
    if (privateDatabase_) {
        privateDatabase_->prepareForLoad();
    }
}

bool holdsBook(const fs::path& folder) {
    return fs::exists(folder / settingsName);
}

fs::path defaultFolder() {
    if (const QByteArray named = qgetenv(folderVariable); !named.isEmpty()) {
        return named.toStdString();
    }
    return fs::path(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString()) /
           "counterfoil";
}

} // namespace counterfoil::home
