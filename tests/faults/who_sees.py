"""Who may see what in a school, as the manual says it. It uses nothing of the product's."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Device:
    name: str
    token: str
    teaches: set = field(default_factory=set)
    consoles: set = field(default_factory=set)
    signed_in: set = field(default_factory=set)
    tables: list = field(default_factory=list)

    def attends(self, group):
        return any(member.group is group for member in self.signed_in)

    def drives(self, room):
        return room in self.consoles or room.group in self.teaches

    def drives_for(self, group):
        return group in self.teaches or any(room.group is group for room in self.consoles)


@dataclass(eq=False)
class Group:
    id: str
    code: str
    name: str
    creator: Device

    def markers(self, device):
        """Each as its words, whether the device may see them, and whether it must."""
        teaches = self in device.teaches
        is_inside = device.attends(self) or device.drives_for(self)
        yield self.id, teaches, teaches
        yield self.code, is_inside, teaches
        yield self.name, is_inside, is_inside


@dataclass(eq=False)
class Member:
    id: str
    code: str
    name: str
    group: Group

    def markers(self, device):
        is_open = self.group in device.teaches or self in device.signed_in
        # A console lists who is there and who is missing.
        is_listed = is_open or device.drives_for(self.group)
        yield self.name, is_listed, is_listed
        yield self.id, is_open, is_open
        yield self.code, is_open, False
        yield "-".join(self.code[at : at + 3] for at in (0, 3, 6)), is_open, is_open


@dataclass(eq=False)
class Assignment:
    id: str
    kind: str
    title: str | None
    group: Group

    def markers(self, device):
        teaches = self.group in device.teaches
        is_open = teaches or device.attends(self.group)
        yield self.id, is_open, teaches
        yield self.title, is_open, is_open


@dataclass(eq=False)
class Try:
    id: str
    member: Member
    assignment: Assignment
    score: str | None = None

    @property
    def group(self):
        return self.member.group

    def markers(self, device):
        teaches = self.group in device.teaches
        is_open = teaches or self.member in device.signed_in
        yield self.id, is_open, teaches
        yield self.score, is_open, is_open


@dataclass(eq=False)
class Room:
    id: str
    code: str
    group: Group
    seated: set = field(default_factory=set)

    def markers(self, device):
        drives = device.drives(self)
        yield self.id, drives, drives
        yield self.code, drives or device.attends(self.group), drives

    def projected(self):
        """What its id shows to anyone: the way in, and who has arrived."""
        return [self.code, *(member.name for member in self.seated)]


@dataclass
class School:
    devices: list
    things: list = field(default_factory=list)
    erased: list = field(default_factory=list)
    """Words that nobody may see any more."""

    def all(self, kind):
        return [thing for thing in self.things if isinstance(thing, kind)]

    def forbidden(self, device):
        hidden = {words for words, may, _ in self._markers(device) if not may}
        others = [other for other in self.devices if other is not device]
        hidden |= {words for other in others for words in (other.token, *other.tables) if words}
        return hidden | set(self.erased)

    def owed(self, device):
        return {words for words, _, must in self._markers(device) if must}

    def sign_in(self, device, member, is_someone_else):
        if member not in device.signed_in and (is_someone_else or device.attends(member.group)):
            device.signed_in.clear()
        device.signed_in.add(member)

    def renew(self, member, code):
        self.erased += [words for words, *_ in member.markers(member.group.creator)][2:]
        member.code = code
        for device in self.devices:
            device.signed_in.discard(member)

    def merge(self, kept, given_up):
        for members in [each.signed_in for each in self.devices] + [room.seated for room in self.all(Room)]:
            if given_up in members:
                members.add(kept)
        for each in self.all(Try):
            if each.member is given_up:
                each.member = kept
        self.erase(given_up)

    def erase(self, thing):
        """With all that belongs to it."""
        gone = [each for each in self.things if any(thing is part for part in _owners(each))]
        self.erased += [words for each in gone for words, *_ in each.markers(self.devices[0]) if words]
        self.things = [each for each in self.things if each not in gone]
        held = [
            each for device in self.devices for each in (device.teaches, device.consoles, device.signed_in)
        ]
        for each in held + [room.seated for room in self.all(Room)]:
            each.difference_update(gone)

    def shut_out(self, device):
        rooms = {room for room in self.all(Room) if device.drives(room)}
        for other in self.devices:
            if other is not device:
                other.teaches -= {group for group in device.teaches if group.creator is not other}
                other.consoles -= rooms

    def erase_device(self, device):
        for group in self.all(Group):
            if group.creator is device:
                self.erase(group)
        self.erased += device.tables
        for held in device.teaches, device.consoles, device.signed_in, device.tables:
            held.clear()

    def _markers(self, device):
        return [marker for thing in self.things for marker in thing.markers(device) if marker[0]]


def _owners(thing):
    return [thing, *(getattr(thing, name, None) for name in ("group", "member", "assignment"))]
