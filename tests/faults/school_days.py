"""Random things that people do in a school. Each is done to the application, and then to the model."""

import itertools
import random
import re
import secrets

from tests.faults.who_sees import Assignment, Device, Group, Member, Room, School, Try
from tests.support.authors import Author
from tests.support.challenges import Contestant
from tests.support.school.assigned import AssignedShoe
from tests.support.school.full_class import one_hand
from tests.support.school.stored_class import Browser
from webapp.store.rooms import RoomStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import MemberStore
from webapp.store.school.tries import Attempt, recording


class NobodyError(Exception):
    pass


class SchoolDays:
    """A step that finds nobody to do it to raises NobodyError, before it has done anything."""

    def __init__(self, server, seed):
        self.server, self.dice, self.numbers = server, random.Random(seed), itertools.count(1)
        names = ("teacher", "other teacher", "spare", "tablet", "phone", "laptop", "stranger")
        devices = [Device(name, secrets.token_urlsafe(32)) for name in names]
        self.teachers, self.pupils, self.spare = devices[:2], devices[3:6], devices[2]
        self.school = School([*devices, Device("projector", "")])

    def begin_term(self):
        for teacher in self.teachers:
            self.start_class(teacher)
        first, second = self.school.all(Group)
        for device, group in zip(self.pupils, (first, first, second), strict=True):
            self.join(device, group)
        for group, kind in (first, "lesson"), (first, "drill"), (second, "shoe"):
            self.assign(group, kind)
        for device in self.pupils:
            self.work(device)
        self.open_room()

    def shuffled_steps(self):
        steps = [self.sign_out, self.renew, self.merge, self.remove, self.take_back, self.open_room]
        steps += [self.hand_over, self.link, self.shut_out, self.erase, self.give_a_name, self.assign]
        steps += [self.join, self.type_code, self.work, self.answer_in_room] * 2
        # The last has somebody to shut out, whatever came before.
        return [*self.dice.sample(steps, len(steps)), self.link, self.shut_out]

    def start_class(self, device):
        name = self._word("Class")
        class_id = self._call(device, "classes", name=name)["page"].split("/")[-1]
        group = Group(class_id, ClassStore(self.server.database).find(class_id).code, name, device)
        self.school.things.append(group)
        device.teaches.add(group)

    def join(self, device=None, group=None):
        device, group, name = device or self._pupil(), group or self._any(Group), self._word("Pupil")
        is_other = device.attends(group) or self.dice.random() < 0.3
        self._call(device, "join", code=group.code, name=name, earlier="other" if is_other else "me")
        [stored] = [
            each for each in MemberStore(self.server.database).of_class(group.id) if each.name == name
        ]
        self.school.things.append(member := Member(stored.id, stored.code, name, group))
        self.school.sign_in(device, member, is_other)

    def type_code(self):
        device, member, is_other = self._pupil(), self._any(Member), self.dice.random() < 0.5
        self._call(device, "join", code=member.code, earlier="other" if is_other else "me")
        self.school.sign_in(device, member, is_other)

    def give_a_name(self):
        """Somebody else's, which opens nothing."""
        member = self._any(Member)
        for device in self.school.devices[:-1]:
            self._call(device, "join", code=member.group.code, name=member.name, earlier="me")

    def sign_out(self):
        device = self._pick([each for each in self.school.devices if each.signed_in])
        self._call(device, "work/sign-out")
        device.signed_in.clear()

    def renew(self):
        _, member = self._pick(self._sign_ins())
        self._teach(member.group, f"students/{member.id}/renew")
        assert self._browser(self._pupil()).post("/api/page/join", code=member.code)[0] == 404
        self.school.renew(member, MemberStore(self.server.database).find(member.id).code)

    def merge(self):
        pairs = itertools.permutations(self.school.all(Member), 2)
        kept, given_up = self._pick([pair for pair in pairs if pair[0].group is pair[1].group])
        self._teach(kept.group, f"students/{kept.id}/merge", other=given_up.id)
        self.school.merge(kept, given_up)

    def remove(self):
        _, member = self._pick(self._sign_ins())
        self._teach(member.group, f"students/{member.id}/remove")
        self.school.erase(member)

    def assign(self, group=None, kind=None):
        group, kind = group or self._any(Group), kind or self._pick(["lesson", "drill", "shoe"])
        author, title = Author(self.server, group.creator.token), self._word("Title")
        key = author.upload(one_hand(title))
        fields = {"kind": kind, "lesson": key, "drill": "total", "goal": "2"}
        page = self._call(group.creator, f"classes/{group.id}/assignments", **fields)["page"]
        # From now on the title is the assignment's alone.
        self._call(group.creator, f"lessons/{key}/delete")
        given = Assignment(page.split("-")[-1], kind, title if kind == "lesson" else None, group)
        self.school.things.append(given)

    def take_back(self):
        given = self._any(Assignment)
        self._teach(given.group, f"assignments/{given.id}/delete")
        self.school.erase(given)

    def work(self, device=None):
        """At all that one student has been set."""
        device, member = self._pick([pair for pair in self._sign_ins() if device in (None, pair[0])])
        for given in self.school.all(Assignment):
            if given.group is member.group:
                page = self._call(device, "work/begin", member=member.id, assignment=given.id)["page"]
                if (try_id := page.split("/")[2]) not in (each.id for each in self.school.all(Try)):
                    self.school.things.append(begun := Try(try_id, member, given))
                    self._work_at(device, begun, page)

    def open_room(self):
        group = self._any(Group)
        room_id = self._teach(group, "rooms")["page"].split("/")[-1]
        self.school.things.append(Room(room_id, RoomStore(self.server.database).find(room_id).code, group))

    def answer_in_room(self):
        room = self._any(Room)
        present = [(device, member) for device, member in self._sign_ins() if member.group is room.group]
        for device, member in present:
            self._call(device, "work/room", member=member.id, code=room.code)
            room.seated.add(member)
        console = room.group.creator, f"rooms/{room.id}/teacher"
        cue = int(re.findall(r'"cue":(\d+)', self._say(*console))[-1])
        heard = self._say(*console, action="start", cue=cue, activity={"type": "questions", "kind": "total"})
        number = int(re.findall(r'"question":{"number":(\d+)', heard)[-1])
        for device, _ in present:
            self._say(device, f"room/{room.code}", action="answer", question=number, answer="12")

    def hand_over(self):
        room, device = self._any(Room), self._pick([self.spare, self._pupil()])
        link = self._call(room.group.creator, f"rooms/{room.id}/key")["link"]
        for path in link[link.index("/class/") :], f"/class/{room.id}":
            self._browser(device).get(path)
        device.consoles.add(room)

    def link(self):
        giver = self._pick([each for each in self.school.devices if each.teaches])
        taker = self._pick([each for each in (self.spare, *self.teachers) if each is not giver])
        link = self._call(giver, "moving/link")["link"]
        self._browser(taker).get(link[link.index("/class/") :])
        self._call(taker, "moving/accept")
        taker.teaches |= giver.teaches
        taker.consoles |= giver.consoles

    def shut_out(self):
        holders = [each for each in self.school.devices if each.teaches or each.consoles]
        shared = [group for each in holders for group in each.teaches if group.creator is not each]
        hosts = [each for each in holders if any(group.creator is each for group in shared)]
        device = self._pick(hosts or holders)
        self._call(device, "moving/shut-out")
        self.school.shut_out(device)

    def erase(self):
        """The device keeps its cookie, which must open nothing afterwards."""
        device = self._pick(self.school.devices[:-2])
        self._call(device, "history/erase", confirmed=True)
        self.school.erase_device(device)
        if device in self.teachers:
            self.start_class(device)

    def play_freely(self):
        """Every student does, at all that can be assigned and at a table."""
        for device in self.pupils:
            device.tables.append(self._browser(device).get("/play").headers["Location"].split("/")[-1])
            bet = {"action": "bet", "amount": 1000, "id": "first", "seq": 1}
            socket = f"/api/v1/tables/{device.tables[-1]}/socket"
            assert '"refused"' not in self.server.talk(socket, bet, Cookie=f"soft17={device.token}").text
            asked = self._call(device, "drills/total/question")
            self._call(device, "drills/total/answer", id=asked["id"], answer="soft 12")
            self._call(device, "learn/how-to-play", command="open")
            player = Contestant(self.server, device.token).start()
            player.move()
            player.call("give-up", id=player.id)

    def _work_at(self, device, begun, page):
        calls = page[1:]
        if begun.assignment.kind == "shoe":
            AssignedShoe(self.server, device.token, page).move()
        elif begun.assignment.kind == "lesson":
            for command, value in ("go", "soft"), ("move", "soft 18"):
                shown = {name: self._call(device, calls)[name] for name in ("step", "revision")}
                self._browser(device).post(f"/api/page/{calls}", command=command, value=value, **shown)
        else:
            asked = self._call(device, f"{calls}/question")
            self._call(device, f"{calls}/answer", id=asked["id"], answer="soft 2")
            # It is handed in with a score that no other try has, nor any sum of two.
            right = 100 + next(self.numbers)
            made = [Attempt(f"hard#{turn}", "hard 12", "right") for turn in range(right)]
            self.server.database.write(recording(begun.id, made, 2, 2, True))
            begun.score = f"{right}/{right + 1}"

    def _word(self, kind):
        return f"{kind}{next(self.numbers)}x"

    def _pick(self, choices):
        if not choices:
            raise NobodyError
        return self.dice.choice(choices)

    def _any(self, kind):
        return self._pick(self.school.all(kind))

    def _pupil(self):
        return self._pick(self.pupils)

    def _sign_ins(self):
        members = self.school.all(Member)
        return [(device, each) for device in self.pupils for each in members if each in device.signed_in]

    def _browser(self, device):
        return Browser(self.server, device.token)

    def _call(self, device, path, **body):
        return self._browser(device).call(f"/api/page/{path}", **body)

    def _teach(self, group, path, **body):
        device = self._pick([each for each in self.school.devices if group in each.teaches])
        return self._call(device, f"classes/{group.id}/{path}", **body)

    def _say(self, device, path, **message):
        said = [{"id": self._word("message"), **message}] if message else []
        heard = self.server.talk(f"/api/page/{path}/socket", *said, Cookie=f"soft17={device.token}")
        assert heard.status == 200
        assert '"refused"' not in heard.text, heard.text
        return heard.text
