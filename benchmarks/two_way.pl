# The two-way match of Copeck and Szpakowicz (2005), with the module that they used.
# Reads source sentences, an empty line, then summary sentences. For each summary sentence, prints
# the seconds that matching took and the line numbers, from 0, of its hits.
use strict;
use warnings;
use String::Approx 'amatch';
use Time::HiRes 'time';

my (@source, %lines);
while (<STDIN>) {
    chomp;
    last unless length;
    push @{ $lines{$_} }, scalar @source;
    push @source, $_;
}
while (my $sentence = <STDIN>) {
    chomp $sentence;
    my $start = time;
    my @hits = grep { amatch($_, ['i', '25%'], $sentence) } amatch($sentence, ['i', '25%'], @source);
    print join(' ', time - $start, map { @{ $lines{$_} } } @hits), "\n";
}
