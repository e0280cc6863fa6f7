#include "core/office/payments/payments.h"
#include "core/office/payouts/results.h"
#include "core/office/proposals/voucher_proposals.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/vouchers.h"
#include "server/cli/command.h"

namespace counterfoil::cli {
namespace {

/// A seq, or with --merchant an order number.
Seq voucherOf(Invocation& call) {
    const auto merchant = call.name<MerchantCode>("--merchant");
    if (!merchant) {
        return Seq(call.parsed("VOUCHER", "a seq, or with --merchant an order number", parseInteger).value());
    }
    return call.book().read([&](store::Snapshot& snapshot) {
        const VoucherKey key{store::requireMerchant(snapshot.db, *merchant).id, call.name<OrderNo>("VOUCHER").value()};
        const auto voucher = store::findVoucher(snapshot.db, key);
        if (!voucher) {
            throw Failure(Code::NotFound, "No voucher has the order number " + quote(key.name.value) + ".");
        }
        return voucher->seq;
    });
}

int printPosted(const Invocation& call, const Voucher& voucher) {
    call.print(json::object{{"voucher_no", voucher.number()},
                            {"seq", voucher.seq.value},
                            {"kind", voucher.kind},
                            {"amount", voucher.amount.minor()}},
               "Voucher " + voucher.number() + ": " + voucher.kind + ", " +
                   formatDecimal(voucher.amount.minor(), voucher.currency.decimals()) + ".");
    return 0;
}

/// For an operation that takes a voucher, perhaps a result, and a memo.
template <auto operation, auto... result>
int runOnVoucher(Invocation& call) {
    return printPosted(call, call.perform(operation, voucherOf(call), result..., call.text("--memo").value_or("")));
}

template <office::PayoutEnd End>
int runPayoutResult(Invocation& call) {
    const std::vector<office::PayoutResult> result{{voucherOf(call), End, call.date("--date"),
                                                    call.text("--reference").value_or(""),
                                                    call.text("--memo").value_or("")}};
    return printPosted(call, call.perform(office::enterResults, result, call.name<AccountName>("--account")).front());
}

int runExceptionCredit(Invocation& call) {
    const office::NamedAccount account{call.name<MerchantCode>("--to-merchant"),
                                       call.name<AccountName>("--to-account").value()};
    return printPosted(
        call, call.perform(office::creditException, voucherOf(call), account, call.text("--memo").value_or("")));
}

Split splitGiven(const std::string& given) {
    const std::size_t equals = given.find('=');
    const auto amount = equals == std::string::npos ? std::nullopt : parseInteger(given.substr(equals + 1));
    if (!amount) {
        throw Failure(Code::InvalidRequest, "--split must be CODE=N, not " + quote(given) + ".");
    }
    return {MerchantCode(given.substr(0, equals)), Money(*amount)};
}

int runRefundOrder(Invocation& call) {
    office::StaffRefund refund{voucherOf(call), Money(call.integer("--amount").value()),
                               call.text("--reference").value(), call.text("--memo").value()};
    if (call.flag("--split") && call.flag("--no-splits")) {
        throw Failure(Code::InvalidRequest, "Give either --split or --no-splits.");
    }
    if (call.flag("--split") || call.flag("--no-splits")) {
        std::ranges::transform(call.texts("--split"), std::back_inserter(refund.splits.emplace()), splitGiven);
    }
    return printPosted(call, call.perform(office::refundOrder, refund));
}

int runRefundRetry(Invocation& call) {
    call.perform(office::retryRefund, voucherOf(call));
    call.print(json::object{{"queued", 1}}, "A running server will try the refund again now.");
    return 0;
}

int runReverse(Invocation& call) {
    return printPosted(
        call, call.perform(office::reverseAtOnce, voucherOf(call), call.date("--date"), call.text("--memo").value()));
}

int runChannelSettle(Invocation& call) {
    return printPosted(call, call.perform(office::settleChannel, call.name<ChannelName>("NAME").value(),
                                          Money(call.integer("--amount").value()), call.text("--reference").value(),
                                          call.date("--date")));
}

} // namespace

void addPaymentCommands(Commands& commands) {
    using enum Option::Use;
    using enum office::Result;
    const Option voucher{"VOUCHER", "", "Its seq, as the report shows it, or with --merchant its order number",
                         Required};
    const Option merchant{"--merchant", "CODE", "The merchant whose order number VOUCHER is"};
    const Option memo{"--memo", "TEXT", "Kept with the voucher, where its merchant can read it"};
    const std::vector<Option> usual{voucher, merchant, memo};
    const Option bankDate{"--date", "DATE", "The bank's date [today]"};
    const Option bankReference{"--reference", "TEXT", "The bank's reference"};
    const std::vector<Option> fromBank{voucher, merchant, memo, bankDate, bankReference};
    commands.insert(
        commands.end(),
        {{"channel settle",
          "Book what a provider has paid into the bank",
          {{"NAME", "", "The channel's name", Required},
           {"--amount", "N", "In minor units; at most what is unsettled", Required},
           {"--reference", "NAME", "Such as the bank's; each counts once", Required},
           {"--date", "DATE", "[today]"}},
          runChannelSettle},
         {"reverse",
          "Undo a voucher, such as a wrong settlement, payout result or credit of an exception",
          {voucher,
           merchant,
           {"--memo", "TEXT", "Why; its merchant can read it", Required},
           {"--date", "DATE", "[today]"}},
          runReverse},
         {"payout", "End the payouts that merchants ask for; `report payouts --state requested` lists them"},
         {"payout confirm",
          "The bank has paid it",
          {voucher,
           merchant,
           memo,
           bankDate,
           bankReference,
           {"--account", "NAME", "The platform's account that paid, if it is in no run [bank]"}},
          runPayoutResult<office::PayoutEnd::Paid>},
         {"payout fail", "It will not be paid; the money goes back to the merchant's balance", fromBank,
          runPayoutResult<office::PayoutEnd::Failed>},
         {"payout return", "It was paid and has come back; the money goes back to the merchant's balance", fromBank,
          runPayoutResult<office::PayoutEnd::Returned>},
         {"exception", "Deal with what needs a person; `report exceptions --state open` lists it"},
         {"exception refund", "Send a payment in suspense back to its buyer", usual,
          runOnVoucher<office::refundException>},
         {"exception credit",
          "Give a payment in suspense to an account",
          {voucher,
           merchant,
           memo,
           {"--to-account", "NAME", "The account to credit", Required},
           {"--to-merchant", "CODE", "Its merchant; leave out for the platform's own"}},
          runExceptionCredit},
         {"exception dismiss", "Mark as dealt with one that has no money in suspense; the memo says how", usual,
          runOnVoucher<office::dismissException>},
         {"refund", "Make a refund, or help one to its end; `report refunds --state pending` lists them"},
         {"refund order",
          "Refund an order although someone cannot bear it; their later receipts pay the debt",
          {voucher,
           merchant,
           {"--amount", "N", "In minor units", Required},
           {"--reference", "NAME", "Such as a case's number; each counts once", Required},
           {"--memo", "TEXT", "Why; its merchant can read it", Required},
           {"--split", "CODE=N", "What a receiver bears [each in proportion]", Repeated},
           {"--no-splits", "", "The order's merchant bears it all", Flag}},
          runRefundOrder},
         {"refund retry", "Try it again now, under the same number", {voucher, merchant}, runRefundRetry},
         {"refund confirm", "The provider has paid it", usual, runOnVoucher<office::endRefund, Succeeded>},
         {"refund fail", "The provider never will; the money goes back to where it came from", usual,
          runOnVoucher<office::endRefund, Failed>}});
}

} // namespace counterfoil::cli
