#include "core/audit/attachment_check.h"
#include "core/audit/pack.h"
#include "core/audit/pack_format.h"
#include "core/crypto/ed25519.h"
#include "core/crypto/running_digest.h"
#include "core/model/period.h"
#include "core/rules/engine/chain.h"
#include "core/store/ledger/attempts.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payments/bills.h"
#include "core/tables/archive.h"
#include "core/values/message.h"

namespace counterfoil::audit {
namespace {

class PackWriter {
public:
    PackWriter(store::Snapshot& snapshot, const PackDates& dates, const Progress& progress)
        : db_(snapshot.db), book_(snapshot.book), dates_{.from = dates.from, .to = dates.to}, progress_(progress),
          later_(dates.to) {
        const Seq last = snapshot.head.lastSeq;
        const Seq first =
            dates.from ? store::firstSeqDatedFrom(db_, *dates.from).value_or(Seq(last.value + 1)) : Seq(1);
        facts_.start = checkpointAt(Seq(first.value - 1));
        facts_.end = checkpointAt(dates.to ? lastSeqFor(*dates.to) : last);
        facts_.dates = dates;
    }

    PackFacts write(std::string_view seed, const std::filesystem::path& file) {
        tables::OutputFile out(file);
        addLines(openingName, [this](const LineSink& put) { putPositions(put, facts_.start.seq, false); });
        addLines(vouchersName, [this](const LineSink& put) { putVouchers(put); });
        addAttachments();
        addLines(closingName, [this](const LineSink& put) { putPositions(put, facts_.end.seq, true); });
        addLines("attempts.jsonl", [this](const LineSink& put) { putAttempts(put); });
        addLines("bills.jsonl", [this](const LineSink& put) { putBills(put); });
        addText("verify.py", tables::openInput(":/pack/resources/verify.py")->readAll().toStdString());
        addText("formats.md", tables::openInput(":/pack/docs/formats.md")->readAll().toStdString());
        sign(seed);
        tables::writeZip(out, members_, [this](double done) {
            report(facts_.vouchers() + static_cast<std::int64_t>(done * static_cast<double>(facts_.vouchers())));
        });
        out.commit();
        return facts_;
    }

private:
    using LineSink = std::function<void(const json::object&)>;

    /// A month's closing voucher is dated after it, and is the checkpoint that the controller hands over.
    Seq lastSeqFor(Date to) const {
        const auto closing =
            to == lastDayOf(monthOf(to)) ? store::findVoucher(db_, closingKeyOf(monthOf(to))) : std::nullopt;
        return std::max(store::lastSeqDatedTo(db_, to).value_or(Seq(0)), closing ? closing->seq : Seq(0));
    }

    Checkpoint checkpointAt(Seq seq) const {
        if (seq == Seq(0)) {
            return {seq, rules::firstHash(book_)};
        }
        const auto voucher = store::findVoucher(db_, seq);
        if (!voucher) {
            throw Fault(seq, Message::of("is missing"));
        }
        return {seq, voucher->hash};
    }

    /// Reading is the first half of the work, and packing the second.
    void report(std::int64_t done) {
        done_ = done;
        if (progress_) {
            progress_(done / 2, facts_.vouchers());
        }
    }

    void add(const std::string& name, const std::function<void(const tables::ByteSink&)>& fill) {
        tables::OutputFile file(scratch_ / name);
        crypto::Sha256 digest;
        fill([&](std::string_view bytes) {
            file.write(bytes);
            digest.add(bytes);
        });
        file.commit();
        digests_[name] = toHex(digest.finish());
        members_.push_back({name, scratch_ / name});
    }

    void addText(const std::string& name, const std::string& text) {
        add(name, [&](const tables::ByteSink& sink) { sink(text); });
    }

    void addLines(const std::string& name, const std::function<void(const LineSink&)>& fill) {
        add(name, [&](const tables::ByteSink& sink) {
            fill([&](const json::object& line) { sink(json::serialize(line) + '\n'); });
        });
    }

    template <class List, class Use>
    void forEachRow(const Filter& filter, List list, Use use) {
        store::forEachPage(filter, list, [&](const auto& rows) {
            std::ranges::for_each(rows, use);
            report(done_);
        });
    }

    void putPositions(const LineSink& put, Seq seq, bool closing) {
        forEachRow(
            {}, [&](const Filter& page) { return store::accountsAfter(db_, seq, page); },
            [&](const store::AccountPosition& account) {
                json::object line = packed(account);
                if (closing) {
                    line["dated_balance"] = later_.datedBalance(account);
                }
                put(line);
            });
        forEachRow(
            {}, [&](const Filter& page) { return store::itemsAfter(db_, seq, page); },
            [&](const store::ItemPosition& item) { put(packed(item)); });
    }

    void putVouchers(const LineSink& put) {
        const auto list = [this](const Filter& filter) {
            auto page = store::listVouchers(db_, std::nullopt, filter);
            if (std::erase_if(page.rows, [this](const Voucher& voucher) { return voucher.seq > facts_.end.seq; }) > 0) {
                page.next.reset();
            }
            return page;
        };
        forEachRow({.after = std::to_string(facts_.start.seq.value)}, list, [&](const Voucher& voucher) {
            put(packed(voucher));
            ++done_;
            for (const Attachment& attachment : attachmentsOf(voucher)) {
                attachments_.try_emplace(nameInPack(attachment), voucher.seq, attachment);
            }
            if (later_.concerns(voucher)) {
                later_.add(decodePosting(voucher.posting));
            }
        });
    }

    void addAttachments() {
        constexpr std::int64_t roomForOthers = 100;
        if (std::ssize(attachments_) > maxPackFiles - roomForOthers) {
            throw Failure(Code::TooLarge, Message::of("A pack may hold %1 attachments. Make it for fewer days.",
                                                      maxPackFiles - roomForOthers));
        }
        std::filesystem::create_directory(scratch_ / "attachments");
        for (const auto& [name, use] : attachments_) {
            addText(name, checkedAttachment(db_, use.first, use.second));
            report(done_);
        }
    }

    void putAttempts(const LineSink& put) {
        forEachRow(
            dates_, [this](const Filter& page) { return store::listAttempts(db_, book_.zone, std::nullopt, page); },
            [&](const Attempt& attempt) {
                put({{"merchant", attempt.merchantCode.value},
                     {"order_no", attempt.key.name.value},
                     {"outcome", attempt.outcome},
                     {"code", attempt.code},
                     {"count", attempt.count},
                     {"first_at", formatInstant(attempt.firstAt)},
                     {"last_at", formatInstant(attempt.lastAt)},
                     {"caller", attempt.caller.english()},
                     {"request", attempt.request}});
            });
    }

    void putBills(const LineSink& put) {
        forEachRow(
            dates_, [this](const Filter& page) { return store::listBills(db_, page); },
            [&](const BillRecord& bill) { put(toJson(bill)); });
    }

    void sign(std::string_view seed) {
        const std::string publicKey = crypto::ed25519PublicKey(seed);
        facts_.fingerprint = fingerprintOf(publicKey);
        json::object manifest{{"format", packFormat},           {"book", packed(book_)},
                              {"start", packed(facts_.start)},  {"end", packed(facts_.end)},
                              {"key", toHex(publicKey)},        {"files", digests_},
                              {"made_at", formatInstant(now())}};
        for (const auto& [name, date] : toParameters(dates_)) {
            manifest[name] = date;
        }
        const std::string text = json::serialize(manifest) + '\n';
        addText(manifestName, text);
        addText(signatureName, toHex(crypto::ed25519Sign(seed, text)) + '\n');
    }

    store::Connection& db_;
    const BookInfo& book_;
    Filter dates_;
    const Progress& progress_;
    LaterChanges later_;
    PackFacts facts_;
    std::int64_t done_ = 0;
    tables::Scratch scratch_;
    std::vector<tables::ZipMember> members_;
    json::object digests_;
    /// By their names in the pack, each with the first voucher that has it.
    std::map<std::string, std::pair<Seq, Attachment>> attachments_;
};

} // namespace

PackFacts writePack(store::Snapshot& snapshot, const PackDates& dates, std::string_view signingSeed,
                    const std::filesystem::path& file, const Progress& progress) {
    return PackWriter(snapshot, dates, progress).write(signingSeed, file);
}

} // namespace counterfoil::audit
