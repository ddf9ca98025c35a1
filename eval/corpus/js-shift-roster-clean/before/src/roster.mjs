export class Roster {
  #people = new Map();

  add(person) {
    this.#people.set(person.id, person);
  }

  remove(id) {
    return this.#people.delete(id);
  }

  list() {
    return [...this.#people.values()];
  }
}
