#!/usr/bin/env python3
"""Checks a Counterfoil audit pack by the rules in formats.md. It needs Python 3.11 and nothing else."""
import argparse
import base64
import hashlib
import json
import os
import re
import sqlite3
import sys
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Iterator

Point = tuple[int, int]
Row = dict[str, Any]
P, ORDER = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P)

LONGEST_LINE, LONGEST_MANIFEST, MOST_POSITIONS, MOST_FILES = 8 * 2**20, 16 * 2**20, 10_000_000, 100_000
SIGNING = ("manifest.json", "manifest.sig")
NAME, CURRENCY, HASH = b".{0,200}", b"[A-Z]{3}", b"[0-9a-f]{64}"
BOOK = {"id": str, "zone": str, "currency": str, "start": str}
CHECKPOINT = {"seq": int, "hash": HASH}
SIGNED_CHECKPOINT = {"book": str, **CHECKPOINT, "at": str, "signature": HASH * 2}
ACCOUNT = {"id": int, "merchant": NAME, "account": NAME, "currency": CURRENCY, "balance": int}
ITEM = {"id": int, "merchant": NAME, "sku": NAME, "on_hand": int, "reserved": int, "version": int}
# In the order in which they are hashed.
VOUCHER = {"format": int, "seq": int, "voucher_no": b"V[0-9A-F]{8}_.*", "merchant": NAME, "order_no": NAME, "kind": str,
           "date": str, "posted_at": rb".{10}T\d\d:\d\d:\d\d\.\d{3}Z", "currency": CURRENCY, "amount": int, "memo": str,
           "request": str, "evidence": str, "posting": str, "hash": HASH}
ATTACHMENT = {"name": str, "type": str, "size": int, "sha256": HASH}
EXTENSIONS = {"application/pdf": "pdf", "image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/tiff": "tif",
              "image/webp": "webp", "image/bmp": "bmp"}
UNREADABLE = (LookupError, TypeError, ValueError, RecursionError)
PARTIAL = ("\nIt does not prove its opening balances, nor that no earlier voucher belongs to its dates. "
           "To prove them, verify a pack made without --from against the same checkpoints.")


def require(holds: bool, complaint: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {complaint}")


def plus(a: Point, b: Point) -> Point:
    mixed = D * a[0] * a[1] * b[0] * b[1]
    return ((a[0] * b[1] + a[1] * b[0]) * pow(1 + mixed, -1, P) % P,
            (a[0] * b[0] + a[1] * b[1]) * pow(1 - mixed, -1, P) % P)


def times(count: int, point: Point) -> Point:
    total = (0, 1)
    for bit in f"{count:b}":
        total = plus(plus(total, total), point if bit == "1" else (0, 1))
    return total


def point_of(encoded: bytes) -> Point:
    odd, y = divmod(int.from_bytes(encoded, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    x = root if root * root % P == square else root * pow(2, (P - 1) // 4, P) % P
    if len(encoded) != 32 or y >= P or x * x % P != square:
        raise ArithmeticError("it is no point of the curve")
    return (x if x % 2 == odd else P - x), y


def signed(key: bytes, message: bytes, signature: bytes) -> bool:
    """Ed25519, as in section 5.1.7 of RFC 8032."""
    s = int.from_bytes(signature[32:], "little")
    k = int.from_bytes(hashlib.sha512(signature[:32] + key + message).digest(), "little") % ORDER
    base = point_of((4 * pow(5, -1, P) % P).to_bytes(32, "little"))
    try:
        return s < ORDER and times(s, base) == plus(point_of(signature[:32]), times(k, point_of(key)))
    except ArithmeticError:
        return False


def hash_of(*fields: bytes | str | int) -> str:
    encoded = (field if isinstance(field, bytes) else str(field).encode() for field in fields)
    return hashlib.sha256(b"".join(b"%d:%s," % (len(field), field) for field in encoded)).hexdigest()


def shaped(value: Any, shape: Any) -> Any:
    """The value, if it has the shape: int, str, a pattern, or a list or dict of shapes."""
    if isinstance(shape, dict):
        return {name: shaped(value[name], inner) for name, inner in shape.items()}
    if isinstance(shape, list) and isinstance(value, list):
        return [shaped(*pair) for pair in zip(value, shape, strict=True)]
    if isinstance(shape, bytes) and isinstance(value, str) and re.fullmatch(shape, value.encode(), re.DOTALL):
        return value
    if type(value) is shape and (shape is not int or abs(value) < 2**53):
        return value
    raise ValueError(f"{value!r:.80} is not as a pack has it")


def parsed(text: bytes) -> Row:
    def strictly(members: list[tuple[str, Any]]) -> Row:
        if len(dict(members)) < len(members) or any(value is None for _, value in members):
            raise ValueError("a member is repeated or null")
        return dict(members)
    return shaped(json.loads(text.decode(), object_pairs_hook=strictly, parse_constant=int), dict)


def day(text: Any) -> str:
    return date.fromisoformat(shaped(text, rb"[1-9]\d{3}-\d\d-\d\d")).isoformat()


def lines_of(pack: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    with pack.open(name) as member:
        while line := member.readline(LONGEST_LINE + 1):
            require(len(line.removesuffix(b"\n")) <= LONGEST_LINE, f"a line of {name} is longer than 8 MiB")
            yield line


@dataclass(slots=True)
class Position:
    """An account, whose one figure is its balance, or an item, which has no currency and three figures."""
    merchant: str
    name: str
    currency: str
    figures: list[int]
    held: int = 0
    later: int = 0  # what was dated after the pack's last day


class Positions(dict[tuple[bool, int], Position]):
    """By whether it is an item, and its id."""

    def find(self, number: int, new: Position) -> Position:
        known = self.setdefault((not new.currency, number), new)
        require(len(self) <= MOST_POSITIONS, f"the pack has over {MOST_POSITIONS} accounts and items")
        if (known.merchant, known.name, known.currency) != (new.merchant, new.name, new.currency):
            raise ValueError(f"{new.name} has the id of another")
        return known


def positions_in(pack: zipfile.ZipFile, name: str) -> Iterator[tuple[tuple[bool, int], Position, Row]]:
    for row in map(parsed, lines_of(pack, name)):
        number, merchant, title, *rest = shaped(row, ITEM if "sku" in row else ACCOUNT).values()
        yield ("sku" in row, number), Position(merchant, title, "" if "sku" in row else rest.pop(0), rest), row


def voucher_in(line: bytes) -> Row:
    row = parsed(line)
    v = shaped(row, VOUCHER)
    v["evidence"] = base64.b64decode(v["evidence"], validate=True)
    day(v["date"])
    datetime.fromisoformat(day(v["posted_at"][:10]) + v["posted_at"][10:])
    if v["kind"] == "period_close":
        day(shaped(v["order_no"], b"period/.*").removeprefix("period/") + "-01")
    if (len(row), v["format"], v["voucher_no"][10:], base64.b64encode(v["evidence"]).decode()) != (
            len(VOUCHER), 1, str(v["seq"]), row["evidence"]):
        raise ValueError("it is not as it was written")
    return v


def apply(v: Row, now: Positions, from_the_start: bool, last_day: str) -> None:
    posting, voucher = parsed(v["posting"].encode()), f"the voucher at seq {v['seq']}"
    lines, holds, moves = ([shaped(row, [int, NAME] + [int] * count) for row in shaped(posting.get(name, []), list)]
                           for name, count in (("lines", 3), ("holds", 3), ("moves", 5)))
    require(sum(line[3] for line in lines) == 0, f"{voucher} does not balance")
    for number, name, of_platform, change, after in lines:
        account = now.find(number, Position("" if of_platform else v["merchant"], name, v["currency"], [0]))
        require(account.figures[0] + change == after, f"{voucher} does not follow from the balance of {name}")
        account.figures[0] = after
        account.later += change if v["date"] > last_day else 0
    for number, name, of_platform, change, after in holds if from_the_start else []:
        account = now.find(number, Position("" if of_platform else v["merchant"], name, v["currency"], [0]))
        require(account.held + change == after, f"{voucher} does not follow from what was held of {name}")
        account.held = after
    for number, sku, on_hand_change, reserved_change, *after in moves:
        item = now.find(number, Position(v["merchant"], sku, "", [0, 0, 1]))
        on_hand, reserved, version = item.figures
        require([on_hand + on_hand_change, reserved + reserved_change, version + 1] == after
                and 0 <= after[1] <= after[0], f"{voucher} does not follow from the stock of {sku}")
        item.figures = after


def require_attachments(v: Row, files: Row) -> None:
    listed = parsed(v["request"].encode()).get("attachments", []) if v["kind"] == "manual" else []
    for one in (shaped(row, ATTACHMENT) for row in shaped(listed, list)):
        require(files.get(f"attachments/{one['sha256']}.{EXTENSIONS.get(one['type'], 'bin')}") == one["sha256"],
                f"the voucher at seq {v['seq']} has an attachment, {one['name']!r}, that is missing or was changed")


def replay(pack: zipfile.ZipFile, manifest: Row, now: Positions, checkpoints: set[tuple[int, str]]) -> None:
    seq, previous, end, closed = manifest["start"]["seq"], manifest["start"]["hash"], manifest["end"], ""
    numbers = sqlite3.connect("")  # a temporary file, since there may be more than memory holds
    numbers.execute("CREATE TABLE used (merchant, order_no, PRIMARY KEY (merchant, order_no)) WITHOUT ROWID")
    checkpoints.discard((seq, previous))
    for line in lines_of(pack, "vouchers.jsonl"):
        seq += 1
        try:
            v = voucher_in(line)
            require(v["seq"] == seq <= end["seq"], f"the voucher at seq {seq} is missing or out of order")
            previous = hash_of(v["format"], bytes.fromhex(previous), *list(v.values())[1:-1])
            require(v["hash"] == previous, f"the voucher at seq {seq} was altered")
            require(v["date"][:7] > closed, f"the voucher at seq {seq} is dated in a closed month")
            require(numbers.execute("INSERT OR IGNORE INTO used VALUES (?, ?)", (v["merchant"], v["order_no"])).rowcount > 0,
                    f"the voucher at seq {seq} repeats the order number of an earlier one")
            apply(v, now, manifest["start"]["seq"] == 0, manifest.get("to", "9999-12-31"))
            require_attachments(v, manifest["files"])
        except UNREADABLE as error:
            require(False, f"the voucher at seq {seq} was altered: {error!r}")
        closed = max(closed, v["order_no"].removeprefix("period/")) if v["kind"] == "period_close" else closed
        checkpoints.discard((seq, previous))
    require(seq == end["seq"], f"the voucher at seq {seq + 1} is missing")
    require(previous == end["hash"], f"the voucher at seq {seq}, or an earlier one, was rewritten")
    require(not checkpoints, f"the pack does not hold the checkpoint at seq {min(checkpoints, default=[0])[0]}")


def signed_manifest(pack: zipfile.ZipFile, packed_size: int) -> Row:
    members = pack.infolist()
    require(sum(member.file_size for member in members) <= 2**24 + 100 * packed_size
            and all(pack.getinfo(name).file_size <= LONGEST_MANIFEST for name in SIGNING),
            "the pack unpacks to more than it may")
    require(len(members) <= MOST_FILES and {member.compress_type for member in members} <= {0, zipfile.ZIP_DEFLATED},
            "the pack has too many files, or is compressed by another method than deflate")
    text, signature = (pack.open(name).read(LONGEST_MANIFEST) for name in SIGNING)
    manifest = parsed(text)
    require(signed(bytes.fromhex(shaped(manifest["key"], HASH)), text,
                   bytes.fromhex(shaped(signature.strip().decode(), HASH * 2))), "the manifest does not match the signature")
    require(shaped(manifest["format"], int) == 1, "the pack has a newer format")
    shaped(manifest, {"book": {"id": str}, "start": CHECKPOINT, "end": CHECKPOINT, "files": dict})
    return manifest | {name: day(manifest[name]) for name in ("from", "to") if name in manifest}


def require_signed(one: Row, manifest: Row) -> None:
    require(one["book"] == manifest["book"]["id"], f"the checkpoint at seq {one['seq']} is of another book")
    text = "counterfoil checkpoint 1\n{book}\n{seq}\n{hash}\n{at}\n".format_map(one)
    require(signed(bytes.fromhex(manifest["key"]), text.encode(), bytes.fromhex(one["signature"])),
            f"the checkpoint at seq {one['seq']} does not match its signature under the pack's key")


def verify(path: str, fingerprint: str | None, checkpoints: list[Row]) -> str:
    pack = zipfile.ZipFile(path)
    manifest = signed_manifest(pack, os.path.getsize(path))
    book, start, end = manifest["book"], manifest["start"], manifest["end"]
    signer = hashlib.sha256(bytes.fromhex(manifest["key"])).hexdigest()
    require(fingerprint in (None, signer), f"the signing key has the fingerprint {signer}")
    for one in checkpoints:
        if "signature" in one:
            require_signed(one, manifest)
    require(start["seq"] == 0 or (start["seq"] > 0 and manifest.get("from", "") > day(book["start"])),
            f"the pack should start at the book's first voucher, but starts after seq {start['seq']}")

    now, sums = Positions(), Counter[str]()
    for (_, number), position, _ in positions_in(pack, "opening.jsonl"):
        require(start["seq"] > 0 and now.find(number, position) is position, f"opening.jsonl should not list {position}")
        sums[position.currency] += position.figures[0] if position.currency else 0
    require(not any(sums.values()), "the opening balances do not add up to zero")
    require(start["seq"] > 0 or start["hash"] == hash_of("counterfoil", *shaped(book, BOOK).values()),
            "the chain does not start from the book's settings")
    replay(pack, manifest, now, {(one["seq"], one["hash"]) for one in checkpoints})

    require(len({(is_item, one.merchant, one.name) for (is_item, _), one in now.items()}) == len(now),
            "the pack has an account or item under two ids")
    for key, stated, row in positions_in(pack, "closing.jsonl"):
        found = now.pop(key, Position("", "", "", []))
        stated.held, stated.later = found.held, found.later
        require(stated == found and ("sku" in row or row["dated_balance"] == str(found.figures[0] - found.later)),
                f"closing.jsonl does not agree with the vouchers at {stated.name}")
    require(all(left.figures == [0] and left.later == 0 for left in now.values()),
            "closing.jsonl leaves out an account or item that the vouchers moved")
    require(sorted(pack.namelist()) == sorted([*manifest["files"], *SIGNING]),
            "the pack holds other files than its manifest lists")
    for name, digest in manifest["files"].items():
        with pack.open(name) as member:
            require(hashlib.file_digest(member, "sha256").hexdigest() == digest, f"{name} was changed after signing")
    first, last = manifest.get("from", "the book's first day"), manifest.get("to", "the book's end")
    return (f"The pack is whole. It ends at seq {end['seq']}, hash {end['hash']}, and was signed by key {signer}.\n"
            f"It was made for {first} to {last}, and starts after seq {start['seq']}." + (PARTIAL if start["seq"] else ""))


def checkpoint(text: str) -> Row:
    """SEQ:HASH, or what GET /v1/checkpoint gave, as text or in a file."""
    if re.fullmatch(r"\d+:\w+", text):
        seq, digest = text.lower().split(":")
        return {"seq": int(seq), "hash": digest}
    try:
        if text.startswith("{"):
            return shaped(json.loads(text), SIGNED_CHECKPOINT)
        with open(text, "rb") as file:
            return shaped(json.loads(file.read(4096)), SIGNED_CHECKPOINT)
    except (*UNREADABLE, OSError) as error:
        raise argparse.ArgumentTypeError(f"it is neither SEQ:HASH nor a signed checkpoint: {error!r}") from error


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack")
    parser.add_argument("--key", metavar="FINGERPRINT", type=str.lower)
    parser.add_argument("--checkpoint", metavar="SEQ:HASH|FILE", type=checkpoint, action="append", default=[])
    arguments = parser.parse_args()
    try:
        print(verify(arguments.pack, arguments.key, arguments.checkpoint))
    except (*UNREADABLE, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        sys.exit(f"FAILED: the pack cannot be read: {error!r}")
