"""The names and nouns of the generated texts."""


def listed(text: str) -> list[str]:
    """The phrases between the commas of a `text`."""
    return [" ".join(phrase.split()) for phrase in text.split(",") if phrase.strip()]


FIRST_NAMES = {
    "he": listed("""
        Aaron, Adam, Ahmed, Albert, Ali, Andrew, Anthony, Antonio, Arthur, Barry, Ben, Bill, Bob,
        Brian, Bruce, Carl, Carlos, Charles, Colin, Craig, Daniel, David, Dennis, Derek, Diego,
        Dmitri, Donald, Douglas, Edward, Eric, Ethan, Francisco, Frank, Fred, Gary, George,
        Giovanni, Gordon, Graham, Greg, Hans, Harold, Harry, Hassan, Henry, Hiroshi, Howard, Ian,
        Ibrahim, Isaac, Ivan, Jack, Jacob, Jake, James, Jason, Jeff, Jim, Joe, Jorge, Joseph, Josh,
        Juan, Keith, Kenneth, Kevin, Kwame, Larry, Leo, Liam, Louis, Luis, Luke, Marco, Martin,
        Matthew, Michael, Miguel, Mike, Mohammed, Nathan, Neil, Nick, Noah, Omar, Oscar, Pablo,
        Patrick, Pedro, Peter, Philip, Pierre, Rahul, Raj, Ralph, Richard, Robert, Roger, Ryan,
        Samuel, Scott, Sean, Sergei, Simon, Stephen, Steve, Ted, Tim, Tony, Victor, Walter, William,
        Yusuf
    """),
    "she": listed("""
        Abigail, Aisha, Alice, Amanda, Amelia, Amy, Angela, Anita, Ann, Anna, Barbara, Beth, Betty,
        Brenda, Carmen, Carol, Caroline, Catherine, Charlotte, Chloe, Christine, Claire, Clara,
        Claudia, Deborah, Diana, Donna, Dorothy, Elena, Elizabeth, Ella, Ellen, Emily, Emma, Eva,
        Fatima, Fiona, Gloria, Grace, Hannah, Heather, Helen, Irene, Isabel, Jane, Janet, Jennifer,
        Jessica, Jill, Joan, Joyce, Judith, Julia, Julie, Karen, Kate, Keiko, Laura, Lauren, Layla,
        Lily, Linda, Lisa, Louise, Margaret, Maria, Marie, Martha, Megan, Melissa, Michelle, Molly,
        Monica, Nadia, Nancy, Natalie, Natasha, Nicole, Nina, Olga, Olivia, Pamela, Patricia, Priya,
        Rachel, Rebecca, Rita, Rosa, Ruth, Sally, Sandra, Sharon, Sofia, Sophie, Stella, Susan,
        Teresa, Tina, Valerie, Vera, Victoria, Wendy, Yasmin, Yuki
    """),
}
SURNAMES = listed("""
    Abbott, Adams, Ahmadi, Alvarez, Anderson, Baker, Banerjee, Barnes, Becker, Bell, Bennett,
    Brooks, Brown, Burke, Campbell, Carter, Chen, Clark, Cohen, Collins, Cooper, Costa, Cruz,
    Davies, Diaz, Dubois, Dunn, Edwards, Evans, Fischer, Fisher, Flores, Foster, Garcia, Gibson,
    Gomez, Gray, Green, Gupta, Hall, Hansen, Harris, Hayes, Hill, Hoffman, Hughes, Ito, Ivanov,
    Jackson, Jensen, Johnson, Jones, Kaplan, Khan, Kim, Kowalski, Kumar, Larsen, Lee, Lewis, Lopez,
    Marsh, Mendez, Mensah, Meyer, Miller, Mitchell, Moore, Moreau, Morris, Murphy, Nelson, Nguyen,
    Novak, O'Brien, Okafor, Olsen, Ortiz, Palmer, Park, Patel, Perez, Petrov, Phillips, Porter,
    Price, Quinn, Ramos, Rivera, Roberts, Rossi, Russo, Sanchez, Sato, Schmidt, Shah, Shaw, Silva,
    Singh, Smith, Stone, Sullivan, Suzuki, Tanaka, Thompson, Torres, Turner, Walker, Walsh, Wang,
    Ward, Watson, Weber, White, Williams, Wilson, Wong, Wood, Wright, Young, Zhang
""")
TITLES = {"he": ["Mr.", "Mr"], "she": ["Mrs.", "Ms.", "Mrs", "Ms", "Miss"]}
RANKS = listed("Dr., Professor, Captain, Senator, Judge, Mayor, Sergeant, Coach, Governor")
# Each role is given to a man as often as to a woman.
ROLES = listed("""accountant, actor, architect, author, babysitter, banker, barber, builder,
    butcher, carpenter, cashier, chef, chemist, cleaner, client, coach, customer, dancer, dentist,
    detective, director, doctor, driver, editor, electrician, engineer, farmer, firefighter,
    florist, gardener, guard, guide, hairdresser, housekeeper, inspector, judge, lawyer, lecturer,
    librarian, manager, mechanic, midwife, minister, neighbour, nurse, officer, painter, passenger,
    patient, pharmacist, photographer, pilot, plumber, poet, professor, programmer, receptionist,
    reporter, sailor, scientist, secretary, singer, soldier, student, surgeon, tailor, teacher,
    tenant, therapist, tourist, translator, vet, visitor, volunteer""")
GENDERED_NOUNS = {
    "he": [listed("man, old man, young man, gentleman"), ["boy"], ["king"], ["prince"], ["monk"]],
    "she": [listed("woman, old woman, young woman, lady"), ["girl"], ["queen"], ["nun"], ["widow"]],
}

# Each noun is listed under a wider word, by which a text may refer back to it.
THINGS = {
    "instrument": listed("violin, guitar, flute, trumpet, cello, banjo"),
    "tool": listed("hammer, drill, wrench, saw, spade, screwdriver"),
    "device": listed("phone, tablet, router, pager, scanner"),
    "machine": listed("printer, computer, laptop, typewriter, projector, mixer"),
    "vehicle": listed("van, truck, car, tractor, jeep, scooter"),
    "book": listed("novel, dictionary, atlas, diary, cookbook, biography"),
    "document": listed("contract, report, letter, certificate, memo, permit"),
    "picture": listed("portrait, photograph, drawing, sketch, poster"),
    "garment": listed("coat, jacket, sweater, shirt, robe"),
    "container": listed("box, crate, jar, barrel, tin, bucket"),
    "bag": listed("backpack, suitcase, satchel, briefcase, purse"),
    "weapon": listed("sword, rifle, dagger, spear"),
    "toy": listed("doll, kite, puppet, puzzle"),
    "boat": listed("canoe, kayak, dinghy, yacht"),
    "ornament": listed("vase, statue, brooch, necklace, bracelet"),
    "seat": listed("chair, stool, bench, sofa"),
    "package": listed("parcel, packet, bundle"),
    "plant": listed("cactus, fern, orchid"),
}
PLURAL_THINGS = listed("""boots, keys, gloves, tickets, apples, plates, candles, coins, maps,
    bottles, curtains, tiles, pills, stamps, batteries, cables, towels, eggs, bricks, receipts""")
ANIMALS = {
    "animal": listed("fox, goat, deer, horse, rabbit, wolf, donkey, bear, squirrel, cow"),
    "dog": listed("terrier, puppy, spaniel, poodle"),
    "insect": listed("beetle, wasp, moth"),
    "fish": listed("trout, salmon, carp"),
    "snake": listed("cobra, viper, python"),
}
PLACES = {
    "area": listed("valley, district, desert, marsh, plain, suburb"),
    "settlement": listed("village, city, hamlet, port"),
    "road": listed("lane, highway, avenue, street"),
    "woods": listed("forest, grove"),
    "grounds": listed("park, garden, campus, orchard"),
    "water": listed("lake, river, pond, canal, bay"),
    "peak": listed("mountain, hill, volcano"),
    "shore": listed("beach, coast"),
}
BUILDINGS = {
    "house": listed("cottage, villa, bungalow, mansion, farmhouse"),
    "business": listed("cafe, restaurant, pub, salon, hotel, laundry"),
    "store": listed("pharmacy, supermarket, boutique, grocery"),
    "building": listed("tower, warehouse, barn, chapel, castle, library"),
    "venue": listed("theatre, cinema, stadium, gallery"),
    "facility": listed("factory, laboratory, clinic, gym"),
}
ORGANISATIONS = {
    "company": listed("airline, publisher, insurer, manufacturer, retailer, bank"),
    "organisation": listed("charity, union, foundation, association"),
    "body": listed("council, committee, commission, board"),
    "institution": listed("university, museum, college, hospital"),
}
GROUPS = listed("""children, workers, guests, twins, villagers, players, miners, pupils, hikers,
    investors, residents, musicians, owners, organisers, researchers, fans, voters, strikers""")
