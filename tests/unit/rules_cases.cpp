#include "tests/unit/rules_cases.h"

#include "tests/unit/rules_steps.h"

namespace counterfoil::test {
namespace rule_cases {
namespace {

/// The steps that many cases begin with.
struct Usual {
    RuleStep stock = ask("S", "restock", tea(9));
    RuleStep fund = ask("T", "transfer", moving("funding", "balance", 1000));
    RuleStep deduct = ask("D", "deduct", tea(2));
    RuleStep hold = ask("H", "hold", moving("balance", "wallet", 300));
    RuleStep order = ask("O", "order", {{"currency", "CNY"}, {"amount", 1000}});
    RuleStep pay = Told{PaymentSucceeded};
    RuleStep refund = ask("R", "refund", on("O", {{"amount", 400}}));
    RuleStep payout = ask("P", "payout", {{"amount", 500}});
};

Cases ofLedger(const Usual& usual) {
    const auto& [stock, fund, deduct, hold, order, pay, refund, payout] = usual;
    const RuleStep undo = ask("V", "reversal", on("T"));
    const RuleStep giveBack = ask("B", "restock", on("D", tea(1)));
    return {
        {"transfer", {fund}, "transfer funding-1000 balance+1000"},
        {"transfer with items",
         {stock, ask("T", "transfer", adding(moving("funding", "wallet", 5), tea(2)))},
         "transfer funding-5 wallet+5 tea-2/+0"},
        {"replay", {fund, fund}, ""},
        {"restock", {stock}, "restock tea+9/+0"},
        {"deduct at a version", {stock, ask("D", "deduct", items("tea", 9, {{"if_version", 2}}))}, "deduct tea-9/+0"},
        {"restock against a deduction", {stock, deduct, giveBack}, "restock tea+1/+0 deduct=posted"},
        {"reversal", {fund, undo}, "reversal funding+1000 balance-1000 transfer=reversed"},
        {"reversal of stock given back",
         {stock, deduct, giveBack, ask("V", "reversal", on("B"))},
         "reversal tea-1/+0 restock=reversed deduct=posted"},
        {"whole refund of a transfer",
         {fund, ask("R", "refund", on("T", {{"amount", 1000}}))},
         "refund balance-1000 funding+1000 transfer=refunded"},
        {"void", {act("T", "void")}, "void"},
        {"hold",
         {fund, hold},
         "hold held:balance+300 hold=held",
         R"({"expires_at":"2027-02-17T04:00:00.000Z","debit_account":"balance","credit_account":"wallet","lines":[)"
         R"({"account":"balance","debit":300,"balance_after":1000},{"account":"wallet","credit":300,"balance_after":0}]})"},
        {"partial capture",
         {fund, hold, ask("C", "capture", on("H", {{"amount", 100}}))},
         "capture balance-100 wallet+100 held:balance-300 hold=captured"},
        {"refund of a capture",
         {fund, hold, ask("C", "capture", on("H")), ask("R", "refund", on("C", {{"amount", 1}}))},
         "refund wallet-1 balance+1 capture=posted"},
        {"release in spite of a freeze",
         {fund, hold, freezeShop, ask("L", "release", on("H"))},
         "release held:balance-300 hold=released"},
        {"expiry of a hold",
         {fund, hold, after(std::chrono::days(7)), act("expiry/H", "expiry", on("H"))},
         "expiry held:balance-300 hold=expired"},
    };
}

Cases ofLedgerRefusals(const Usual& usual) {
    const auto& [stock, fund, deduct, hold, order, pay, refund, payout] = usual;
    const auto transfer = [](const json::object& members) { return ask("X", "transfer", members); };
    const auto dated = [](const char* date) { return json::object{{"date", date}}; };
    const RuleStep undo = ask("V", "reversal", on("T"));
    return {
        {"too large",
         {ask("X", "deduct", {{"memo", std::string(rules::maxRequestBytes, 'x')}})},
         "too_large: A voucher may have at most 131072 bytes."},
        {"a kind of the platform's",
         {ask("X", "manual")},
         "invalid_request: The member \"/kind\" must be one of transfer, deduct, restock, reversal, order, close, "
         "confirm, "
         "refund, hold, capture, release, payout."},
        {"a line with no side",
         {transfer({{"currency", "CNY"}, {"lines", json::array(2, json::object{{"account", "a"}})}})},
         "invalid_request: The member \"/lines/0\" must have either a debit or a credit."},
        {"a hold of three lines",
         {ask("X", "hold",
              {{"currency", "CNY"}, {"lines", json::array(3, json::object{{"account", "a"}, {"debit", 1}})}})},
         "invalid_request: The member \"/lines\" must have two lines, a debit and a credit."},
        {"metadata that is no object",
         {ask("X", "restock", adding(tea(1), {{"metadata", 1}}))},
         "invalid_request: The member \"/metadata\" must be an object."},
        {"a date to come",
         {ask("X", "restock", adding(tea(1), dated("2027-02-11")))},
         "invalid_request: The member \"/date\" is in the future: the book's date is 2027-02-10."},
        {"a date before its ref",
         {fund, ask("V", "reversal", on("T", dated("2027-02-09")))},
         "invalid_request: The member \"/date\" is before that of its ref, 2027-02-10."},
        {"a closed day",
         {ask("X", "restock", adding(tea(1), dated("2026-12-31")))},
         "period_closed: 2026-12-31 is before the first open day, 2027-01-01."},
        {"other content",
         {stock, ask("S", "restock", tea(8))},
         R"(order_no_conflict: Order number "S" was posted with other content, first at "/items/0/quantity".)"},
        {"a voided number", {act("T", "void"), fund}, R"(voided: Order number "T" was voided.)"},
        {"a void too late",
         {fund, act("T", "void")},
         R"(already_posted: Order number "T" has been posted; reverse it instead.)"},
        {"no such account",
         {transfer(moving("funding", "nobody", 1))},
         R"(unknown_account: There is no account "nobody".)"},
        {"no such item", {ask("X", "deduct", items("rice", 1))}, R"(unknown_item: There is no item "rice".)"},
        {"another currency",
         {transfer(moving("dollars", "balance", 1))},
         R"(currency_mismatch: Account "dollars" is in USD, not CNY.)"},
        {"unbalanced",
         {transfer(moving("funding", "balance", 2, 1))},
         "unbalanced: The debits come to 0.02 CNY and the credits to 0.01 CNY."},
        {"overflow",
         {fund, transfer(moving("funding", "balance", maxExact))},
         "amount_overflow: A sum or balance would pass 9007199254740991."},
        {"a stale version",
         {stock, ask("X", "deduct", items("tea", 1, {{"if_version", 1}}))},
         R"(version_conflict: Item "tea" is at version 2, not 1.)"},
        {"too little stock",
         {stock, ask("X", "deduct", tea(10))},
         R"(insufficient_stock: Item "tea" has 9 available.)"},
        {"too little stock that day",
         {stock, ask("X", "deduct", adding(tea(1), dated("2027-02-01")))},
         R"(insufficient_stock: On 2027-02-01, item "tea" has 0 available.)"},
        {"held money",
         {fund, hold, transfer(moving("balance", "wallet", 701))},
         R"(insufficient_funds: Account "balance" has 7.00 CNY available.)"},
        {"too little money that day",
         {fund, transfer(adding(moving("balance", "wallet", 1), dated("2027-02-01")))},
         R"(insufficient_funds: On 2027-02-01, account "balance" has 0.00 CNY available.)"},
        {"a frozen merchant", {freezeShop, stock}, "merchant_frozen: The platform has frozen this merchant."},
        {"a frozen account", {freezeBalance, fund}, R"(account_frozen: The platform has frozen account "balance".)"},
        {"no such ref", {undo}, R"(unknown_ref: No voucher has the order number "T".)"},
        {"reversed twice",
         {fund, undo, ask("W", "reversal", on("T"))},
         R"(already_reversed: Voucher "T" has been reversed.)"},
        {"reversal of staff's voucher",
         {act("T", "manual", approved(moving("funding", "balance", 1))), undo},
         R"(unknown_ref: Voucher "T", of kind manual, is not a transfer, deduction or restock.)"},
        {"reversal after a refund",
         {fund, ask("R", "refund", on("T", {{"amount", 1}})), undo},
         R"(exceeds_original: Part of voucher "T" has been given back, so it cannot be reversed.)"},
        {"restock of what took none",
         {fund, ask("X", "restock", on("T", tea(1)))},
         R"(unknown_ref: Voucher "T", of kind transfer, is not a voucher that took stock.)"},
        {"more stock than was taken",
         {stock, deduct, ask("X", "restock", on("D", tea(3)))},
         R"(exceeds_original: Voucher "D" has 2 of "tea" left to give back.)"},
        {"refund of stock",
         {stock, ask("X", "refund", on("S", {{"amount", 1}}))},
         R"(unknown_ref: Voucher "S", of kind restock, is not an order, a two-line transfer or a capture.)"},
        {"capture of a transfer",
         {fund, ask("X", "capture", on("T"))},
         R"(unknown_ref: Voucher "T", of kind transfer, is not a hold.)"},
        {"capture of too much",
         {fund, hold, ask("X", "capture", on("H", {{"amount", 301}}))},
         R"(exceeds_original: Voucher "H" has 3.00 CNY left to capture.)"},
        {"capture too late",
         {fund, hold, after(std::chrono::days(7)), ask("X", "capture", on("H"))},
         R"(hold_ended: The state of hold "H" is expired.)"},
        {"expiry too soon",
         {fund, hold, act("expiry/H", "expiry", on("H"))},
         R"(wrong_state: The time of "H" has not run out.)"},
    };
}

Cases ofPayments(const Usual& usual) {
    const auto& [stock, fund, deduct, hold, order, pay, refund, payout] = usual;
    const RuleStep close = ask("Z", "close", on("O"));
    const RuleStep billed = Told{.type = PaymentSucceeded, .source = Bill};
    return {
        {"order",
         {stock, ask("O", "order", adding({{"currency", "CNY"}, {"amount", 1000}}, tea(2)))},
         "order tea+0/+2 order=created",
         R"({"expires_at":"2027-02-10T06:00:00.000Z","out_trade_no":"T*","account":"balance","due":1000})"},
        {"close in spite of a freeze", {order, freezeShop, close}, "close order=closed"},
        {"expiry of an order",
         {order, after(std::chrono::hours(2)), act("expiry/O", "expiry", on("O"))},
         "expiry order=closed"},
        {"close of a transfer",
         {fund, ask("Z", "close", on("T"))},
         R"(unknown_ref: Voucher "T", of kind transfer, is not an order.)"},
        {"close of a paid order", {order, pay, close}, R"(order_not_open: The state of order "O" is paid.)"},
        {"payment",
         {order, pay},
         "payment clearing:wechat-1000 balance+1000 balance-10 fees+10 order=paid",
         R"({"result":"paid","fee":10,"channel":"wechat","out_trade_no":"T*","trade_no":"W1","provider_time":"2027-02-10T04:00:00.000Z"})"},
        {"payment told twice", {order, pay, billed}, ""},
        {"failed payment",
         {order, Told{.type = PaymentFailed, .trade = ""}},
         "payment_failed order=failed",
         R"({"order_state":"failed","channel":"wechat","out_trade_no":"T*","trade_no":"","provider_time":"2027-02-10T04:00:00.000Z"})"},
        {"payment for no order",
         {billed},
         "payment clearing:wechat-1000 suspense+1000 payment=in_suspense!unknown_order:open",
         R"({"result":"unknown_order","channel":"wechat","out_trade_no":"T*","trade_no":"W1","from_bill":true,"provider_time":"2027-02-10T04:00:00.000Z"})"},
        {"payment before its order",
         {billed, order},
         "order order=created | payment suspense-1000 balance+1000 balance-10 fees+10 order=paid "
         "payment=resolved!unknown_order:resolved",
         R"({"result":"paid","fee":10,"from_suspense":true,"out_trade_no":"T*","channel":"wechat","trade_no":"W1","provider_time":"2027-02-10T04:00:00.000Z","from_bill":true})"},
        {"late payment",
         {order, close, pay},
         "payment clearing:wechat-1000 suspense+1000 payment=in_suspense!late_payment:open | "
         "refund suspense-1000 refunds_payable+1000 payment=refunding!late_payment:refunding refund=pending"},
        {"second payment, by a bill",
         {order, pay, Told{.type = PaymentSucceeded, .trade = "W2", .source = Bill}},
         "payment clearing:wechat-1000 suspense+1000 payment=in_suspense!second_payment:open"},
        {"wrong amount, by a bill",
         {order, Told{.type = PaymentSucceeded, .amount = 999, .source = Bill}},
         "payment clearing:wechat-999 suspense+999 payment=in_suspense!wrong_amount:open"},
        {"full account, by a bill",
         {order, ask("T", "transfer", moving("funding", "balance", maxExact)), billed},
         "payment clearing:wechat-1000 suspense+1000 payment=in_suspense!account_full:open"},
        {"a trade's number used again",
         {order, pay, Told{PaymentSucceeded, 5}},
         "notice notice=posted!payment_refused:open"},
        {"one trade on two channels",
         {order, pay, Told{.type = PaymentSucceeded, .channel = "generic"}},
         "notice notice=posted!trade_seen_twice:open"},
        {"misdirected", {Told{Misdirected}}, "notice notice=posted!misdirected:open"},
        {"chargeback",
         {order, pay, Told{.type = ChargebackOpened, .fee = 15}},
         "chargeback_opened balance-1000 clearing:wechat+1000 channel_costs-15 clearing:wechat+15 order=paid "
         "chargeback_opened=posted!chargeback:open",
         R"({"fee":15,"channel":"wechat","out_trade_no":"T*","trade_no":"W1","chargeback_no":"C1","provider_time":"2027-02-10T04:00:00.000Z"})"},
        {"chargeback won",
         {order, pay, Told{ChargebackOpened}, Told{ChargebackWon}},
         "chargeback_won balance+1000 clearing:wechat-1000 order=paid chargeback_opened=posted!chargeback:resolved"},
        {"a chargeback's number used again",
         {order, pay, Told{ChargebackOpened}, Told{ChargebackOpened, 5}},
         "notice notice=posted!event_refused:open"},
        {"chargeback won first",
         {order, pay, Told{ChargebackWon}},
         "chargeback_won order=paid chargeback_won=posted!chargeback_not_opened:open"},
        {"chargeback won in part",
         {order, pay, Told{ChargebackOpened}, Told{ChargebackWon, 600}},
         "chargeback_won balance+600 clearing:wechat-600 order=paid chargeback_opened=posted!chargeback:resolved "
         "chargeback_won=posted!chargeback_amount_differs:open"},
        {"chargeback before its payment",
         {order, Told{ChargebackOpened}},
         "notice notice=posted!unknown_chargeback:open",
         R"({"waits_as":"chargeback_opened","fee":0,"channel":"wechat","out_trade_no":"T*","trade_no":"W1","chargeback_no":"C1","provider_time":"2027-02-10T04:00:00.000Z"})"},
    };
}

Cases ofRefunds(const Usual& usual) {
    const auto& [stock, fund, deduct, hold, order, pay, refund, payout] = usual;
    const RuleStep confirmed = Told{RefundSucceeded, 400};
    const RuleStep failed = Told{RefundFailed, 400};
    const RuleStep byStaff = Told{.type = RefundSucceeded, .amount = 400, .source = Staff};
    const RuleStep undoResult = [](RulesBook& book) {
        correct(book.journal.back().voucher->key.name.value.c_str())(book);
    };
    const RuleStep fiftyRefunds = [](RulesBook& book) {
        for (int count = 0; count < 50; ++count) {
            ask(std::to_string(count).c_str(), "refund", on("O", {{"amount", 1}}))(book);
        }
    };
    return {
        {"refund",
         {order, pay, refund},
         "refund balance-400 refunds_payable+400 fees-4 balance+4 order=paid refund=pending",
         R"({"out_refund_no":"R*","channel":"wechat","out_trade_no":"T*","trade_no":"W1","paid":1000,"fee_returned":4})"},
        {"refund of an unpaid order", {order, refund}, R"(exceeds_original: Voucher "O" has 0.00 CNY left to refund.)"},
        {"refund of money paid out",
         {order, pay, ask("P", "payout", {{"amount", 990}}), refund},
         "insufficient_funds: At most 0.00 CNY can leave: no more than all your accounts hold together, less what is "
         "frozen or held."},
        {"refund after a year",
         {order, pay, after(std::chrono::days(366)), refund},
         "provider_refused: WeChat Pay refunds a payment for 365 days, and this one is from 2027-02-10."},
        {"one refund too many",
         {order, pay, fiftyRefunds, refund},
         "provider_refused: WeChat Pay makes at most 50 refunds of one order."},
        {"refund confirmed",
         {order, pay, refund, confirmed},
         "refund_succeeded refunds_payable-400 clearing:wechat+400 refund=succeeded order=paid"},
        {"refund failed",
         {order, pay, refund, failed},
         "refund_failed balance+400 refunds_payable-400 fees+4 balance-4 refund=failed!refund_failed:open order=paid"},
        {"refund paid after it failed",
         {order, pay, refund, failed, confirmed},
         "refund_succeeded clearing:wechat+400 balance-400 fees-4 balance+4 refund=succeeded!refund_failed:resolved "
         "order=paid",
         R"({"fee_returned":4,"channel":"wechat","out_trade_no":"T*","trade_no":"W1","out_refund_no":"R*","provider_time":"2027-02-10T04:00:00.000Z"})"},
        {"refund failed after it was paid",
         {order, pay, refund, confirmed, failed},
         "notice notice=posted!failure_after_refund:open"},
        {"refund paid after its money went elsewhere",
         {order, pay, refund, failed, ask("R2", "refund", on("O", {{"amount", 1000}})), confirmed},
         "refund_succeeded clearing:wechat+400 suspense-400 refund=succeeded!refund_failed:resolved "
         "refund_succeeded=posted!refund_after_failure:open order=paid"},
        {"refund stuck", {order, pay, refund, Told{RefundStuck, 400}}, "notice refund=pending!refund_stuck:open"},
        {"refund for another amount",
         {order, pay, refund, Told{RefundSucceeded, 1}},
         "notice notice=posted!refund_amount_differs:open"},
        {"refund of another trade",
         {order, pay, refund, Told{RefundSucceeded, 400, "W2"}},
         "notice notice=posted!trade_differs:open"},
        {"failure of no refund", {failed}, "notice notice=posted!unknown_refund:open"},
        {"refund diverted",
         {order, pay, refund, Told{RefundDiverted, 400}},
         "refund_diverted bank-400 clearing:wechat+400 refund=pending!refund_diverted:open"},
        {"diverted refund paid by staff",
         {order, pay, refund, Told{RefundDiverted, 400}, byStaff},
         "refund_succeeded refunds_payable-400 bank+400 refund=succeeded!refund_diverted:resolved order=paid",
         R"({"paid_from_bank":true,"by_staff":true,"channel":"wechat","out_trade_no":"T*","trade_no":"W1","out_refund_no":"R*","provider_time":"2027-02-10T04:00:00.000Z"})"},
        {"refund made outside",
         {order, pay, Told{RefundSucceeded}},
         "refund_outside balance-1000 clearing:wechat+1000 fees-10 balance+10 order=refunded "
         "refund_outside=posted!refund_outside:open"},
        {"refund outside of more than was paid",
         {order, pay, Told{RefundSucceeded, 1001}},
         "refund_outside balance-1000 suspense-1 clearing:wechat+1001 fees-10 balance+10 order=refunded "
         "refund_outside=posted!refund_exceeds_payment:open"},
        {"refund asked for after it was made",
         {order, pay, confirmed, refund},
         "refund order=paid refund=succeeded refund_outside=posted!refund_outside:resolved"},
        {"refund made for another amount",
         {order, pay, Told{RefundSucceeded, 1}, refund},
         "wrong_state: The provider has made another refund under this order number, of 0.01 CNY."},
        {"correction of staff's result",
         {order, pay, refund, byStaff, undoResult},
         "correction refunds_payable+400 clearing:wechat-400 refund_succeeded=reversed "
         "refund=pending!result_reversed:open order=paid"},
        {"correction of what was built on",
         {order, pay, refund, byStaff,
          [](RulesBook& book) {
              const OrderNo result = book.journal.back().voucher->key.name;
              ask("R2", "refund", on("O", {{"amount", 1}}))(book);
              correct(result.value.c_str())(book);
          }},
         R"(wrong_state: A later voucher has built on voucher "refund_succeeded/wechat/R*", so correct it with a manual voucher.)"},
        {"correction of the provider's result",
         {order, pay, refund, confirmed, undoResult},
         R"(unknown_ref: Voucher "refund_succeeded/wechat/R*", of kind refund_succeeded, is not one that can be reversed; correct it with a manual voucher.)"},
    };
}

Cases ofStaff(const Usual& usual) {
    const auto& [stock, fund, deduct, hold, order, pay, refund, payout] = usual;
    const RuleStep paid = act("paid/P", "payout_paid", on("P"));
    const RuleStep returned = act("returned/P", "payout_returned", on("P"));
    const RuleStep credit = resolve({{"account", "balance"}});
    const auto settle = [](int amount) {
        return act("settlement/1", "settlement", {{"channel", "wechat"}, {"amount", amount}});
    };
    const auto adjust = [](int change) {
        return act("adjustment/1", "adjustment",
                   {{"sku", "tea"}, {"change", change}, {"if_version", 2}, {"maker", "li"}});
    };
    const RuleStep intoSuspense = [](RulesBook& book) {
        book.post(rules::platformRequest(
            {platform, OrderNo("resolution/1")}, "resolution",
            {{"subject", {{"merchant_id", 0}, {"order_no", "payment/wechat/W1"}}}, {"account", "suspense"}}));
    };
    return {
        {"payout", {order, pay, payout}, "payout balance-500 payouts_payable+500 payout=requested"},
        {"payout of an overdraft",
         {fund, payout},
         "insufficient_funds: At most 0.00 CNY can leave: no more than all your accounts hold together, less what is "
         "frozen or held, "
         R"(and no more than is available in "balance".)"},
        {"payout before the money came",
         {order, pay, ask("P", "payout", {{"amount", 1}, {"date", "2027-02-01"}})},
         "insufficient_funds: On 2027-02-01, at most 0.00 CNY can leave."},
        {"payout paid", {order, pay, payout, paid}, "payout_paid payouts_payable-500 bank+500 payout=paid_out"},
        {"payout failed",
         {order, pay, payout, act("failed/P", "payout_failed", on("P"))},
         "payout_failed payouts_payable-500 balance+500 payout=failed"},
        {"payout ended twice",
         {order, pay, payout, paid, act("failed/P", "payout_failed", on("P"))},
         R"(wrong_state: The state of payout "P" is paid_out.)"},
        {"payout paid after a chargeback",
         {order, pay, payout, Told{ChargebackOpened}, paid},
         "insufficient_funds: The merchant lacks 5.10 CNY to cover its waiting payouts, frozen money left out. Fail a "
         "payout, or wait until it has the money."},
        {"payout paid after a chargeback, when the bank had it",
         {order, pay, payout, Told{ChargebackOpened}, act("paid/P", "payout_paid", on("P", {{"sent", true}}))},
         "payout_paid payouts_payable-500 bank+500 payout=paid_out"},
        {"payout returned",
         {order, pay, payout, paid, returned},
         "payout_returned bank-500 balance+500 payout=returned"},
        {"payout returned to the account that paid",
         {order, pay, payout, act("paid/P", "payout_paid", on("P", {{"account", "equity"}})), returned},
         "payout_returned equity-500 balance+500 payout=returned"},
        {"payout returned unpaid",
         {order, pay, payout, returned},
         R"(wrong_state: The state of payout "P" is requested.)"},
        {"correction of a return",
         {order, pay, payout, paid, returned, correct("returned/P")},
         "correction bank+500 balance-500 payout_returned=reversed payout=paid_out"},
        {"result of no payout",
         {fund, act("paid/T", "payout_paid", on("T"))},
         R"(unknown_ref: Voucher "T", of kind transfer, is not a payout.)"},
        {"correction of a payout's result",
         {order, pay, payout, paid, correct("paid/P")},
         "correction payouts_payable+500 bank-500 payout_paid=reversed payout=requested"},
        {"suspense credited",
         {pay, credit},
         "resolution suspense-1000 balance+1000 payment=resolved!unknown_order:resolved"},
        {"suspense dismissed",
         {pay, resolve()},
         "wrong_state: Its money is in suspense: refund it, or credit it to an account."},
        {"suspense credited to itself", {pay, intoSuspense}, "invalid_request: The money is in that account already."},
        {"suspense credited twice",
         {pay, credit, intoSuspense},
         "wrong_state: Voucher V00000000_1 has no open exception."},
        {"a notice credited",
         {Told{Misdirected}, act("resolution/1", "resolution",
                                 {{"subject", {{"merchant_id", 0}, {"order_no", "notice/wechat/W1/misdirected"}}},
                                  {"account", "balance"}})},
         "wrong_state: This exception has no money in suspense to credit."},
        {"correction of a credit",
         {pay, credit, correct("resolution/1")},
         "correction suspense+1000 balance-1000 resolution=reversed payment=in_suspense!unknown_order:open"},
        {"correction of a credit paid out",
         {pay, credit, payout, correct("resolution/1")},
         "insufficient_funds: At most 5.00 CNY can be taken back: no more than all the merchant's accounts hold "
         "together."},
        {"settlement", {pay, settle(1000)}, "settlement bank-1000 clearing:wechat+1000"},
        {"settlement of too much",
         {pay, settle(1001)},
         R"(insufficient_funds: Channel "wechat" has only 10.00 CNY unsettled on 2027-02-10.)"},
        {"channel's fees",
         {act("fees/1", "channel_fees", approved({{"channel", "wechat"}, {"amount", 6}, {"bill_sha256", ""}}))},
         "channel_fees channel_costs-6 clearing:wechat+6"},
        {"manual in spite of a freeze",
         {freezeShop, act("M", "manual", approved(moving("funding", "wallet", 7)))},
         "manual funding-7 wallet+7"},
        {"adjustment", {stock, adjust(-1)}, "adjustment tea-1/+0"},
        {"adjustment of nothing", {stock, adjust(0)}, "invalid_request: The member \"/change\" must not be 0."},
        {"correction of an adjustment",
         {stock, adjust(-1), correct("adjustment/1")},
         "correction tea+1/+0 adjustment=reversed"},
        {"opening",
         {act("opening/1", "opening",
              {{"currency", "CNY"}, {"balance", 8}, {"against", "equity"}, {"account", "wallet"}})},
         "opening equity-8 wallet+8"},
        {"setting",
         {act("setting/1", "setting", {{"by", "li"}, {"setting", "fee_bps"}, {"subject", "shop"}, {"value", 1}})},
         "setting"},
        {"restore",
         {act("restore/1", "restore", {{"by", "li"}, {"backup_made_at", "2027-02-01T00:00:00.000Z"}})},
         "restore"},
        {"close of a month",
         {act("period/2027-01", "period_close", {{"approver", "wu"}, {"still_open", 0}})},
         "period_close"},
    };
}

} // namespace
} // namespace rule_cases

std::vector<RuleCase> allRuleCases() {
    using namespace rule_cases;
    Cases all = ofMarketplace();
    for (const auto table : {ofLedger, ofLedgerRefusals, ofPayments, ofRefunds, ofStaff}) {
        std::ranges::move(table(Usual()), std::back_inserter(all));
    }
    return all;
}

} // namespace counterfoil::test
