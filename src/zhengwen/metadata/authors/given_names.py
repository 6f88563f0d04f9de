"""Common given names, which tell "Maria Stone" from "Related Posts" where nothing else does."""

from zhengwen.metadata.strings import words

GIVEN_NAMES = words(
    """aaron abby abdul abigail adam adrian adriana agnes ahmed aisha alan albert alberto alejandro
    alessandro alex alexander alexandra alexandre alexis alfred ali alice alicia alison allison
    alyssa amanda amber amelia amit amy ana anders andre andrea andreas andrew andré andy angela
    anita anja ann anna anne annette annie anthony antoine anton antonio arthur ashley audrey
    axel barbara barry beatriz becky ben benjamin bernard bernd beth bettina bill birgit bob
    boris brad brandon brenda brendan brett brian brittany brooke bruce bruno bryan caitlin
    camila camille carl carla carlos carmen carol carolina caroline carolyn carrie casey
    catherine chad charles charlie charlotte chelsea cheryl chloe chris christian christina
    christine christoph christopher cindy claire clara claude claudia colin connor cory courtney
    craig cristina cynthia dan dana daniel daniela danielle danny darren dave david dean deborah
    debra denis denise dennis derek diana diane diego dieter dirk dominic dominik don donald
    donna doug douglas dylan ed eduardo edward elena eli elisa elisabeth elise elizabeth ella
    ellen elliot emily emma emmanuel eric erica erik erika erin esther ethan eva evan fabian
    fatima felix fernando fiona florian francesca francesco francis francisco frank françois
    fred gabriel gabriela gary gavin georg george gerald gerhard giovanni giulia gordon grace
    graham greg gregory guillaume guy hannah hans harald harry heather heidi heike helen helena
    helmut henrik henry holger holly howard hugo ian igor ines ingrid irene isabel isabella
    isabelle ivan jack jackie jacob jacqueline jacques jake james jamie jan jana jane janet
    jared jason javier jay jean jeff jeffrey jen jenna jennifer jenny jens jeremy jerry jesse
    jessica jill jim jo joachim joan joanna joanne joe joel johanna johannes john jon jonas
    jonathan jordan jorge jose joseph josh joshua josé joão juan judith judy julia julian julie
    julien justin jörg jürgen kai kara karen karin karl kate katharina katherine kathleen
    kathryn kathy katie katja katrin katy kayla keith kelly kelsey ken kenneth kerstin kevin kim
    kimberly klaus kristen kristin kristina kurt kyle larry lars laura lauren laurent laurie lea
    leah lee lena leo leon leslie liam lily linda lindsay lindsey lisa liz lori louis louise
    luca lucas lucia lucy luis lukas luke lydia lynn madeline maggie manfred manuel manuela marc
    marcel marco marcus margaret maria marie marina mario marion mark markus marta martha martin
    martina mary maría mathias matt matteo matthew matthias maureen max maya megan meghan
    melanie melissa michael michaela michel michele michelle miguel mike miriam mohamed mohammed
    molly monica monika muhammad nadia nadine nancy naomi natalia natalie natasha nathalie
    nathan neil nicholas nick nicola nicolas nicole nikki nina noah nora olga oliver olivia
    olivier omar oscar owen pablo pamela paolo pascal patricia patrick paul paula pedro pete
    peter petra phil philip philipp philippe pierre priya rachel rafael rahul rainer raj ralf
    ralph randy ray raymond rebecca reiner renee ricardo rich richard rick rita rob robert
    roberto robin roger roland rolf ron ronald rosa ross roy russell ruth ryan sabine sabrina
    sally sam samantha samuel sandra sara sarah sascha scott sean sebastian sergio seth shannon
    sharon shawn sheila silke silvia simon simone sofia sonja sophia sophie stacy stefan
    stefanie stephan stephanie stephen steve steven stuart sue susan susanne suzanne sven sylvia
    tanja tanya tara taylor ted teresa terry theresa thomas thorsten tiffany tim timothy tina
    tobias toby todd tom tony tracy travis trevor tyler ulrich ulrike ursula uta ute uwe valerie
    vanessa veronica victor victoria vincent walter wayne wendy werner william wolfgang yvonne
    zach zachary zoe"""
)
