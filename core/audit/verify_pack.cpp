#include "core/audit/attachment_check.h"
#include "core/audit/pack.h"
#include "core/audit/pack_format.h"
#include "core/crypto/ed25519.h"
#include "core/crypto/running_digest.h"
#include "core/input/strict_json.h"
#include "core/rules/engine/chain.h"
#include "core/tables/archive.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <unordered_set>

namespace counterfoil::audit {
namespace {

constexpr std::int64_t maxManifestBytes = 16 << 20;
constexpr std::size_t maxPackLineBytes = 8 << 20;
/// With the limits on a line and a name, this bounds the memory that a check takes.
constexpr std::size_t maxPackPositions = 10'000'000;
constexpr std::int64_t maxPackMemberBytes = std::int64_t{1} << 40;

[[noreturn]] void refusePack(const Message& why) {
    throw Failure(Code::WrongState, Message::of("The pack is not whole: %1.", why));
}

struct Manifest {
    PackFacts facts;
    Date firstDay;
    /// What the chain starts from, for a pack that holds all of it.
    std::optional<Hash> firstHash;
    std::map<std::string, std::string> digests;
    std::string bookId;
    std::string publicKey;
};

Manifest unpackManifest(const json::object& value, std::string_view key) {
    const auto dateIn = [](const json::value& text) -> Date { return parseDate(text.as_string()).value(); };
    const auto dateOf = [&](std::string_view name) {
        return value.contains(name) ? std::optional(dateIn(value.at(name))) : std::nullopt;
    };
    Manifest manifest{{unpackCheckpoint(value.at("start")),
                       unpackCheckpoint(value.at("end")),
                       fingerprintOf(key),
                       {dateOf("from"), dateOf("to")}},
                      dateIn(value.at("book").at("start"))};
    manifest.bookId = stringOf(value.at("book").at("id"));
    manifest.publicKey = key;
    if (!manifest.facts.partial()) {
        manifest.firstHash = rules::firstHash(unpackBook(value.at("book")));
    }
    for (const auto& [name, digest] : value.at("files").as_object()) {
        manifest.digests.emplace(name, stringOf(digest));
    }
    return manifest;
}

Manifest signedManifest(const tables::ZipReader& archive) {
    const auto textOf = [&](const std::string& name) {
        std::string text;
        archive.read(name, maxManifestBytes, [&](std::string_view bytes) { text += bytes; });
        return text;
    };
    const std::string text = textOf(manifestName);
    const std::string signature = QByteArray::fromStdString(textOf(signatureName)).trimmed().toStdString();
    Message complaint;
    try {
        const json::object value = input::parseStrict(text).as_object();
        const std::string key = unpackHex(value.at("key").as_string(), 32);
        if (!crypto::ed25519Verify(key, text, unpackHex(signature, 64))) {
            complaint = Message::of("its manifest does not match the signature");
        } else if (value.at("format").as_int64() != packFormat) {
            complaint = Message::of("it has a newer format than this program knows");
        } else {
            return unpackManifest(value, key);
        }
    } catch (const std::exception&) {
        complaint = Message::of("its manifest or signature cannot be read");
    }
    refusePack(complaint);
}

/// Whether two ids go by one name, which would give an account or item two histories.
template <class States>
bool namesRepeat(const States& states) {
    std::vector<const decltype(States::mapped_type::key)*> keys;
    keys.reserve(states.size());
    for (const auto& [id, state] : states) {
        keys.push_back(&state.key);
    }
    const auto named = [](const auto* key) -> const auto& { return *key; };
    std::ranges::sort(keys, {}, named);
    return std::ranges::adjacent_find(keys, {}, named) != keys.end();
}

class PackCheck {
public:
    PackCheck(const std::filesystem::path& file, const std::vector<Checkpoint>& checkpoints, const Progress& progress)
        : archive_(file, maxPackFiles), manifest_(signedManifest(archive_)), checkpoints_(checkpoints),
          progress_(progress), replay_(manifest_.facts.start, checkpoints), later_(manifest_.facts.dates.to) {}

    const PackFacts& facts() const { return manifest_.facts; }

    void requireSigned(const SignedCheckpoint& checkpoint) const {
        checkpoint.requireOf(manifest_.bookId, manifest_.publicKey);
    }

    /// The files' digests come last, since a voucher's own fault says more than that its file changed.
    void run() {
        checkStart();
        readOpening();
        readVouchers();
        readClosing();
        for (const std::string& name : archive_.names()) {
            if (!manifest_.digests.contains(name) && name != manifestName && name != signatureName) {
                refusePack(Message::of("%1 is not in its manifest", quote(name)));
            }
        }
        for (const auto& [name, digest] : manifest_.digests) {
            if (!digests_.contains(name)) {
                read(name, [](std::string_view /*bytes*/) {});
            }
            if (digests_.at(name) != digest) {
                refusePack(Message::of("%1 was changed after it was signed", quote(name)));
            }
        }
    }

private:
    void read(const std::string& name, const tables::ByteSink& sink) {
        crypto::Sha256 digest;
        archive_.read(name, maxPackMemberBytes, [&](std::string_view bytes) {
            digest.add(bytes);
            sink(bytes);
            if (progress_) {
                progress_(replay_.last().seq.value - facts().start.seq.value, facts().vouchers());
            }
        });
        digests_[name] = toHex(digest.finish());
    }

    void readLines(const std::string& name, const tables::ByteSink& onLine) {
        tables::LineSplitter lines(maxPackLineBytes, [&](std::string_view line) {
            onLine(line);
            if (std::max(replay_.accounts().size() + replay_.items().size(), merchants_.size()) > maxPackPositions) {
                refusePack(Message::of("it has over %1 accounts and items", maxPackPositions));
            }
        });
        read(name, [&](std::string_view bytes) { lines.add(bytes); });
        lines.finish();
    }

    template <class OnAccount, class OnItem>
    void readPositions(const std::string& name, OnAccount onAccount, OnItem onItem) {
        readLines(name, [&](std::string_view text) {
            bool agrees = false;
            try {
                const json::object line = input::parseStrict(text).as_object();
                agrees = line.contains("sku") ? onItem(unpackItem(line)) : onAccount(unpackAccount(line), line);
            } catch (const std::exception&) {
                refusePack(Message::of("%1 has a line that cannot be read", name));
            }
            if (!agrees) {
                refusePack(Message::of("%1 does not agree with the vouchers at %2", name, quote(text)));
            }
        });
    }

    /// A pack has only merchants' codes, so they are numbered as they come.
    MerchantId idOf(const MerchantCode& code) {
        return merchants_.try_emplace(code, MerchantId(std::ssize(merchants_))).first->second;
    }

    void checkStart() const {
        const Checkpoint& start = facts().start;
        if (start.seq < Seq(0) || (facts().partial() && facts().dates.from <= manifest_.firstDay)) {
            refusePack(
                Message::of("it should start at the book's first voucher, but starts after seq %1", start.seq.value));
        }
        if (!facts().partial() && start.hash != manifest_.firstHash) {
            refusePack(Message::of("its chain does not start from the book's settings"));
        }
        for (const Checkpoint& checkpoint : checkpoints_) {
            if (checkpoint.seq < start.seq) {
                throw Fault(checkpoint.seq,
                            Message::of("is before the pack's first voucher, so its checkpoint cannot be checked"));
            }
            if (checkpoint.seq == start.seq && checkpoint.hash != start.hash) {
                throw Fault(checkpoint.seq,
                            Message::of("does not have the checkpoint's hash: it or an earlier one was rewritten"));
            }
        }
    }

    void readOpening() {
        const bool hasPast = facts().partial();
        std::map<Currency, WideSum> sums;
        readPositions(
            openingName,
            [&](const store::AccountPosition& account, const json::object& /*line*/) {
                sums[account.currency] += account.balance.minor();
                return hasPast &&
                       replay_.open(account.id,
                                    {{idOf(account.merchant), account.name}, account.currency, account.balance});
            },
            [&](const store::ItemPosition& item) {
                return hasPast && replay_.open(item.id, {{idOf(item.merchant), item.sku}, item.stock});
            });
        if (std::ranges::any_of(sums, [](const auto& sum) { return sum.second != 0; })) {
            refusePack(Message::of("its opening balances do not add up to zero"));
        }
    }

    /// The manifest must vouch for the same bytes as the chain; the files are then held against the manifest.
    void requireAttachments(const Voucher& voucher) const {
        for (const Attachment& attachment : attachmentsOf(voucher)) {
            const auto listed = manifest_.digests.find(nameInPack(attachment));
            if (listed == manifest_.digests.end() || listed->second != toHex(attachment.digest)) {
                throw Fault(voucher, Message::of("has an attachment, %1, that is missing or was changed",
                                                 quote(attachment.name)));
            }
        }
    }

    void readVouchers() {
        const Checkpoint& last = replay_.last();
        readLines(vouchersName, [&](std::string_view line) {
            Voucher voucher;
            try {
                voucher = unpackVoucher(input::parseStrict(line));
            } catch (const std::exception&) {
                throw Fault(Seq(last.seq.value + 1), Message::of("was altered: its line cannot be read"));
            }
            voucher.key.merchant = idOf(voucher.merchantCode);
            const Posting posting = replay_.add(voucher, unpackFigures);
            if (voucher.seq > facts().end.seq) {
                throw Fault(voucher, Message::of("comes after the signed end of the pack"));
            }
            requireAttachments(voucher);
            if (later_.concerns(voucher)) {
                later_.add(posting);
            }
        });
        if (last.seq < facts().end.seq) {
            throw Fault(Seq(last.seq.value + 1), Message::of("is missing"));
        }
        for (const Checkpoint& checkpoint : checkpoints_) {
            if (facts().dates.to && checkpoint.seq > last.seq) {
                throw Fault(checkpoint.seq, Message::of("is after the pack's last voucher, so its checkpoint cannot be "
                                                        "checked; ask for a pack with no last day"));
            }
        }
        replay_.finish();
        if (last.seq != facts().end.seq || last.hash != facts().end.hash) {
            throw Fault(last.seq, Message::of("does not have the signed hash: it or an earlier voucher was rewritten"));
        }
    }

    void readClosing() {
        const auto& accounts = replay_.accounts();
        const auto& items = replay_.items();
        if (namesRepeat(accounts) || namesRepeat(items)) {
            refusePack(Message::of("it has an account or item under two ids"));
        }
        std::unordered_set<AccountId> listedAccounts;
        std::unordered_set<ItemId> listedItems;
        readPositions(
            closingName,
            [&](const store::AccountPosition& account, const json::object& line) {
                const auto state = accounts.find(account.id);
                return state != accounts.end() && listedAccounts.insert(account.id).second &&
                       state->second.key == AccountKey{idOf(account.merchant), account.name} &&
                       state->second.currency == account.currency && state->second.balance == account.balance &&
                       stringOf(line.at("dated_balance")) == later_.datedBalance(account);
            },
            [&](const store::ItemPosition& item) {
                const auto state = items.find(item.id);
                return state != items.end() && listedItems.insert(item.id).second &&
                       state->second.key == ItemKey{idOf(item.merchant), item.sku} && state->second.stock == item.stock;
            });
        const auto leftOut = [&](const auto& account) {
            const store::AccountPosition position{.id = account.first, .balance = account.second.balance};
            return !listedAccounts.contains(position.id) &&
                   (position.balance != Money() || later_.datedBalance(position) != "0");
        };
        if (listedItems.size() < items.size() || std::ranges::any_of(accounts, leftOut)) {
            refusePack(Message::of("%1 leaves out an account or item that the vouchers moved", closingName));
        }
    }

    tables::ZipReader archive_;
    Manifest manifest_;
    const std::vector<Checkpoint>& checkpoints_;
    const Progress& progress_;
    Replay replay_;
    LaterChanges later_;
    std::map<MerchantCode, MerchantId> merchants_{{MerchantCode(), platform}};
    std::map<std::string, std::string> digests_;
};

} // namespace

PackFacts verifyPack(const std::filesystem::path& file, const std::optional<std::string>& fingerprint,
                     std::vector<Checkpoint> checkpoints, const Progress& progress,
                     const std::vector<SignedCheckpoint>& signedCheckpoints) {
    std::ranges::transform(signedCheckpoints, std::back_inserter(checkpoints), &SignedCheckpoint::end);
    PackCheck check(file, checkpoints, progress);
    if (fingerprint) {
        requireFingerprint(check.facts().fingerprint, *fingerprint);
    }
    for (const SignedCheckpoint& checkpoint : signedCheckpoints) {
        check.requireSigned(checkpoint);
    }
    check.run();
    return check.facts();
}

} // namespace counterfoil::audit
